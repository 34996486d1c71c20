-- A summary of each run, for lists. The events are the truth.
-- `name` is the one that the user gave it. It is shown in place of `title`, which follows the agent's name.
CREATE TABLE runs (
    id INTEGER PRIMARY KEY AUTOINCREMENT, uuid TEXT NOT NULL UNIQUE,
    title TEXT, strategy TEXT, model TEXT, workspace TEXT, status TEXT,
    steps INTEGER, created INTEGER, updated INTEGER, parent TEXT, fork_step INTEGER, name TEXT);

-- `detail` holds what is read only on demand, such as a request's messages.
CREATE TABLE events (
    run INTEGER NOT NULL, seq INTEGER NOT NULL, step INTEGER NOT NULL,
    type TEXT NOT NULL, time INTEGER NOT NULL, data TEXT NOT NULL, detail TEXT,
    UNIQUE (run, seq));

-- The paths of each `files` event, and their bytes by SHA-256.
CREATE TABLE changes (
    run INTEGER NOT NULL, seq INTEGER NOT NULL, path TEXT NOT NULL,
    kind TEXT NOT NULL, mode INTEGER, hash BLOB, stamp BLOB,
    PRIMARY KEY (run, seq, path)) WITHOUT ROWID;
CREATE TABLE blobs (hash BLOB NOT NULL UNIQUE, content BLOB);

CREATE TABLE library (id INTEGER PRIMARY KEY AUTOINCREMENT, goal TEXT NOT NULL UNIQUE, entry TEXT NOT NULL);

CREATE TABLE memories (
    id INTEGER PRIMARY KEY, run INTEGER NOT NULL, step INTEGER NOT NULL, effect TEXT,
    kind TEXT NOT NULL, agent TEXT, title TEXT, url TEXT, text TEXT NOT NULL);
CREATE INDEX memories_by_run ON memories (run, step);
CREATE INDEX memories_by_agent ON memories (agent, kind);
CREATE VIRTUAL TABLE memory_words USING fts5 (words, tokenize = 'porter unicode61');

-- Unit vectors of 32-bit floats, in the machine's byte order.
CREATE TABLE memory_vectors (memory INTEGER NOT NULL, model TEXT NOT NULL, vector BLOB, UNIQUE (memory, model));
