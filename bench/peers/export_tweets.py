"""Saves the table of `undertone export STUDY tweets` with pandas, column for column: STUDY OUT

It knows the variables of a demo. What is stored comes in one query, and the rest is worked out on whole columns.
"""

import sqlite3
import sys

import numpy as np
import pandas as pd

study, out = sys.argv[1:]
connection = sqlite3.connect(f"file:{study}?mode=ro", uri=True)
tweets = pd.read_sql(
    """SELECT tweets.key, publisher, reply_to_account, mentions, tweets.id AS tweet_id, accounts.id AS publisher_id,
         handle AS publisher_handle, tweets.created_at, text, reply_to_id, quoted_id, quoted_text, tweets.url,
         compound, pos, neg, neu, pos > 0 OR neg > 0 AS has_sentiment,
         nullif(replace(sentiment_words, ' ', '; '), '') AS sentiment_word, length AS words, language,
         nullif(replace(hashtags, ' ', '; '), '') AS hashtag, coalesce(reply_to_id, reply_to_account) NOT NULL AS is_reply,
         coalesce(quoted_id, quoted_handle, quoted_text) NOT NULL AS is_quote, referenced, retweet_count, like_count,
         reply_count, quote_count, view_count, follower_count AS publisher_followers,
         followee_count AS publisher_followees, verified AS publisher_verified
       FROM tweets LEFT JOIN accounts ON accounts.key = publisher
       LEFT JOIN tweet_sentiment ON tweet_sentiment.tweet = tweets.key
       LEFT JOIN tweet_tokens ON tweet_tokens.tweet = tweets.key ORDER BY tweets.created_at, tweets.key""",
    connection,
    index_col="key",
)


def by_tweet(value, table):
    select = f"SELECT tweet, {value} AS value FROM {table} GROUP BY tweet"
    return pd.read_sql(select, connection, index_col="tweet")["value"].reindex(tweets.index)


tweets["created_at"] = pd.to_datetime(tweets["created_at"], unit="ms")
tweets["week"] = tweets["created_at"].dt.to_period("W").dt.start_time.astype(str)
tweets["tone"] = pd.cut(tweets["compound"], [-2, -0.05, 0.04999, 2], labels=["negative", "neutral", "positive"])
tweets["length"] = np.log1p(tweets["words"])
tweets["has_link"] = tweets["text"].str.contains(r"https?://|www\.", na=False).astype(int)
tweets["network"] = tweets["url"].astype("string").str.extract(r"^https?://(bsky|x|twitter)\.", expand=False)
tweets["retweets_in_study"] = by_tweet("count(*)", "retweets").fillna(0).astype(int)
tweets["is_retweeted"] = np.sign(tweets["retweets_in_study"])
tweets["image_urls"] = by_tweet("group_concat(location, ' ')", "tweet_media")
tweets["has_image"] = (by_tweet("1", "tweet_images").notna() | tweets["image_urls"].notna()).astype(int)
tweets["image_valence"] = by_tweet("valence", "tweet_image_valence")
for kind in ["concept", "object"]:
    tweets[kind] = by_tweet("group_concat(label, '; ')", f"tweet_image_labels WHERE kind = '{kind}s'")

attributes = pd.read_sql("SELECT * FROM account_attributes", connection).pivot(index="account", columns="name", values="value")
by_handle = pd.read_sql("SELECT lower(handle) AS handle, key FROM accounts", connection, index_col="handle")["key"]
mentioned = tweets["mentions"][tweets["mentions"] != ""].str.split(" ").explode().map(by_handle)
addressed = pd.concat([mentioned, tweets["reply_to_account"]]).dropna().astype(int)
addressed = addressed[addressed.to_numpy() != tweets["publisher"][addressed.index].to_numpy()]
for name, groups in attributes.items():
    own = tweets[f"publisher_{name}"] = tweets["publisher"].map(groups)
    theirs = addressed.map(groups).dropna()
    is_own = theirs.to_numpy() == own[theirs.index].to_numpy()
    for side, keys in {"own": theirs.index[is_own], "other": theirs.index[~is_own]}.items():
        tweets[f"mentions_{side}_{name}"] = pd.Series(tweets.index.isin(keys), tweets.index, "Int64").where(own.notna())
tweets = tweets.drop(columns=["publisher", "reply_to_account", "mentions"])

if out.endswith(".jsonl"):
    tweets.to_json(out, orient="records", lines=True, date_format="iso", force_ascii=False)
else:
    {"csv": tweets.to_csv, "xlsx": tweets.to_excel, "parquet": tweets.to_parquet}[out.rsplit(".")[-1]](out, index=False)
