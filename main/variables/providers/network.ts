import { NETWORK_IDS, type NetworkId, networkOf, NETWORKS } from '../../../resources/networks.ts';
import { accountNames } from '../../store/accounts/profiles.ts';
import type { Study } from '../../store/study.ts';
import { tweetColumn } from '../../store/tweets/columns.ts';
import { collect } from '../reading.ts';
import type { Members, Provider } from '../variable.ts';

/** By key, the network of each account whose id tells it. */
const accountNetworks = (study: Study) =>
  new Map(accountNames(study).map(({ key, id }) => [key, networkOf(undefined, undefined, id)]));

/** The key of each tweet that has an address, with the network that this tells. */
function* postNetworks(study: Study): Generator<[number, NetworkId | undefined]> {
  const select = "SELECT key, id, url FROM tweets WHERE url NOT NULL OR instr(id, '://')";
  for (const [key, id, url] of study.sql<[number, string, string | null]>(select).raw().iterate())
    yield [key, networkOf(id, url)];
}

function readNetworks(study: Study): Members {
  const byAccount = accountNetworks(study);
  const networks = Array.from(tweetColumn(study, 'publisher'), (account) => byAccount.get(account));
  for (const [key, network] of postNetworks(study)) networks[key] = network ?? networks[key];
  return collect((add) => networks.forEach((network, key) => network && add(network, key)));
}

const hasNetwork = (study: Study): boolean =>
  accountNetworks(study).values().some(Boolean) || postNetworks(study).some(([, network]) => network);

export const networkVariables: Provider = () => [
  {
    id: 'network',
    label: 'Network',
    help: 'Where it was posted, as its id or link tells.',
    section: 'Form',
    describes: 'tweet',
    kind: 'category',
    sharing: 'category',
    values: NETWORK_IDS,
    labelOf: (_, network) => NETWORKS[network as NetworkId].name,
    read: readNetworks,
    isPresent: (study) => study.cached('any network', () => hasNetwork(study)),
  },
];
