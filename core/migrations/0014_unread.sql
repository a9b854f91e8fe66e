-- What a file shows and couldn't be read, such as a scanned page.
ALTER TABLE documents ADD unread text[] NOT NULL DEFAULT '{}';
