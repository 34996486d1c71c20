-- The name that the user gave a run. It is shown in place of `title`, which follows the agent's name.
ALTER TABLE runs ADD COLUMN name TEXT;
