-- File contents are cut into pieces, each stored once by its SHA-256 and compressed with Zstandard. A small
-- file is one piece, with its bytes in `data`. The others are `length` bytes at `start` in a file of `store`.
CREATE TABLE pieces (
    id INTEGER PRIMARY KEY, hash BLOB NOT NULL UNIQUE, size INTEGER NOT NULL,
    pack INTEGER, start INTEGER, length INTEGER, data BLOB);
CREATE INDEX pieces_by_pack ON pieces (pack, start) WHERE pack IS NOT NULL;

-- Larger files, and their pieces in order. One that is being added or deleted has no hash.
CREATE TABLE contents (id INTEGER PRIMARY KEY, hash BLOB UNIQUE, size INTEGER NOT NULL);
CREATE TABLE parts (
    content INTEGER NOT NULL, position INTEGER NOT NULL, piece INTEGER NOT NULL,
    PRIMARY KEY (content, position)) WITHOUT ROWID;
CREATE INDEX parts_by_piece ON parts (piece);
CREATE INDEX changes_by_hash ON changes (hash) WHERE hash IS NOT NULL;

-- Runs whose events, snapshots and memories are still to be deleted.
CREATE TABLE deleted_runs (id INTEGER PRIMARY KEY);
