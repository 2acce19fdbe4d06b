-- What catalogues say of a paper that was fetched by its identifier: the JSON of readers/card.h,
-- which corrects every parse of the file.
ALTER TABLE documents ADD COLUMN card TEXT NOT NULL DEFAULT '';
