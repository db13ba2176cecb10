import { unlabelledImages, unsummarisedTweets } from '../store/images/results.ts';
import { KINDS, type Kind } from '../store/images/features.ts';
import { readImageSetup } from '../store/images/setup.ts';
import { countUnsettledLinks, readSkipped } from '../store/images/sources.ts';
import { countImages } from '../store/images/views.ts';
import type { Study } from '../store/study.ts';
import { installedModel } from '../models/catalogue.ts';
import { NOT_PUBLIC } from './sources/address.ts';

/** Where a study stands with its images. */
export function imageStatus(study: Study) {
  const { vocabulary, ...used } = readImageSetup(study);
  const counts = study.cached('image counts', () => ({
    ...countImages(study),
    links: countUnsettledLinks(study),
    skipped: readSkipped(study),
  }));
  const modelOf = (kind: Kind) => {
    const installed = installedModel(kind, used[kind]);
    return {
      id: installed?.id ?? used[kind] ?? null,
      isInstalled: installed !== undefined,
      readsText: installed?.text !== undefined,
    };
  };
  const models = { objects: modelOf('objects'), concepts: modelOf('concepts') };
  const runnable = KINDS.filter((kind) => models[kind].isInstalled);
  // Without any model, every image that has no results is waiting for one.
  const waiting =
    runnable.length > 0 ? unlabelledImages(study, runnable).length : counts.images - counts.analysed;
  const hasStaleTweets = (): boolean =>
    study.cached(['stale tweets', runnable], () =>
      runnable.some((kind) => unsummarisedTweets(study, kind).size > 0),
    );
  return {
    ...counts,
    hasPrivateLinks: counts.skipped.some(({ reason }) => reason === NOT_PUBLIC),
    waiting,
    isBehind: waiting > 0 || hasStaleTweets(),
    models,
    vocabulary: vocabulary ? { name: vocabulary.name, size: vocabulary.size } : null,
  };
}
