/* Untrusted XML as a tree, on libxml2.
 *
 * Parsing opens no file and no connection, prints nothing, and is safe in any thread. Elements nest
 * at most LIMIT_NESTING deep, so a reader may recurse over the tree. Names are matched without
 * their namespace. Every function accepts a NULL node, so lookups can be chained. */
#ifndef LECTERN_TEXT_XML_H
#define LECTERN_TEXT_XML_H

#include "base/error.h"

#include <libxml/tree.h>

/* The root element of a tree that the arena owns. An entity that is external, long, or made of
 * other entities reads as U+FFFD. */
const xmlNode *xml_parse(Arena *arena, Str bytes, Error *err);

/* The same for decoded text as people and templates write it. HTML's entities and a bare "&" or "<"
 * mean what they would in a page. From any other fault libxml2 recovers, and a warning says so. */
const xmlNode *xml_recover(Arena *arena, Str utf8, Strs *warnings, Error *err);

/* Whether `node` is an element of this name. */
bool xml_is(const xmlNode *node, const char *name);

/* An element's name; empty for any other node. */
Str xml_name(const xmlNode *node);

/* The first child, or the next sibling, that is an element of this name. */
const xmlNode *xml_child(const xmlNode *parent, const char *name);
const xmlNode *xml_next(const xmlNode *node, const char *name);

/* The first element of this name at any depth below `root`. */
const xmlNode *xml_find(const xmlNode *root, const char *name);

/* Loops over the child elements of one name. */
#define XML_EACH(child, parent, name) \
    for (const xmlNode *child = xml_child(parent, name); child; child = xml_next(child, name))

/* A view of an attribute's value, not sanitized; empty when there is none. */
Str xml_attribute(const xmlNode *node, const char *name);

/* The same, sanitized and on one line. */
Str xml_attribute_line(Arena *arena, const xmlNode *node, const char *name);

/* Whether an attribute has this value, in any case. */
bool xml_has(const xmlNode *node, const char *name, const char *value);

/* A view of a text or CDATA node, not sanitized; empty for any other node. */
Str xml_characters(const xmlNode *node);

/* All the text below a node, sanitized and on one line. */
Str xml_text(Arena *arena, const xmlNode *node);

/* The same, with a space wherever an element starts or ends: for fields, such as an address. */
Str xml_words(Arena *arena, const xmlNode *node);

#endif
