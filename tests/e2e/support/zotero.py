"""A data folder with the tables of Zotero 6 and 7 that hold a library."""

import json
import sqlite3

SCHEMA = """
CREATE TABLE itemTypes (itemTypeID INTEGER PRIMARY KEY, typeName TEXT);
CREATE TABLE items (itemID INTEGER PRIMARY KEY, itemTypeID INT, libraryID INT, key TEXT);
CREATE TABLE fields (fieldID INTEGER PRIMARY KEY, fieldName TEXT);
CREATE TABLE itemDataValues (valueID INTEGER PRIMARY KEY, value);
CREATE TABLE itemData (itemID INT, fieldID INT, valueID);
CREATE TABLE creators (creatorID INTEGER PRIMARY KEY, firstName TEXT, lastName TEXT, fieldMode INT);
CREATE TABLE creatorTypes (creatorTypeID INTEGER PRIMARY KEY, creatorType TEXT);
CREATE TABLE itemCreators (itemID INT, creatorID INT, creatorTypeID INT, orderIndex INT);
CREATE TABLE tags (tagID INTEGER PRIMARY KEY, name TEXT);
CREATE TABLE itemTags (itemID INT, tagID INT, type INT);
CREATE TABLE collections (
    collectionID INTEGER PRIMARY KEY, collectionName TEXT, parentCollectionID INT);
CREATE TABLE collectionItems (collectionID INT, itemID INT);
CREATE TABLE deletedItems (itemID INTEGER PRIMARY KEY);
CREATE TABLE itemNotes (itemID INTEGER PRIMARY KEY, parentItemID INT, note TEXT);
CREATE TABLE itemAttachments (
    itemID INTEGER PRIMARY KEY, parentItemID INT, linkMode INT, contentType TEXT, path TEXT);
CREATE TABLE itemAnnotations (itemID INTEGER PRIMARY KEY, parentItemID INT, type INT, text TEXT,
    comment TEXT, sortIndex TEXT, position TEXT);
INSERT INTO creatorTypes VALUES (1, 'author');
"""


class Zotero:
    """It holds its database locked, with changes in the log, as the running program does."""

    def __init__(self, folder):
        self.folder = folder
        folder.mkdir()
        self.db = sqlite3.connect(folder / "zotero.sqlite", isolation_level=None)
        self.db.executescript("PRAGMA locking_mode=EXCLUSIVE; PRAGMA journal_mode=WAL;" + SCHEMA)

    def insert(self, table, *values):
        marks = ", ".join("?" * len(values))
        return self.db.execute(f"INSERT INTO {table} VALUES ({marks})", values).lastrowid

    def item(self, kind, key, authors=(), **fields):
        id = self.insert("items", None, self.insert("itemTypes", None, kind), 1, key)
        for name, value in fields.items():
            field = self.insert("fields", None, name)
            self.insert("itemData", id, field, self.insert("itemDataValues", None, value))
        for place, name in enumerate(authors):
            self.insert("itemCreators", id, self.insert("creators", None, *name, 0), 1, place)
        return id

    def attach(self, parent, key, pdf):
        (self.folder / "storage" / key).mkdir(parents=True)
        (self.folder / "storage" / key / "paper.pdf").write_bytes(pdf)
        id = self.item("attachment", key, title="Full Text PDF")
        return self.insert("itemAttachments", id, parent, 1, "application/pdf", "storage:paper.pdf")

    def highlight(self, file, page, text, comment):
        id = self.item("annotation", f"MARK{page}")
        position = json.dumps({"pageIndex": page - 1})
        self.insert("itemAnnotations", id, file, 1, text, comment, f"{page:05}", position)
