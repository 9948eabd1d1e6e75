/* Each syntax that a peer uses, read into JSON values that the arena owns. NULL on error. */
#ifndef COMMITGATE_CONVERT_SYNTAX_H
#define COMMITGATE_CONVERT_SYNTAX_H

#include "commitgate/base/utf8.h"
#include "commitgate/convert/convert.h"
#include "commitgate/draft/sketch.h"

#define INVALID_SETTINGS "invalid-settings"

/* An unquoted true, false, null or whole number has that type. Aliases and `<<` are resolved. */
json_t *syntax_yaml(const struct peer_file *file, struct arena *arena, struct error *err);
/* YAML that is part of the program. The arena owns the result. */
json_t *syntax_constant(struct arena *arena, const char *yaml);
/* Sections of keys with text, as Python's configparser reads them. */
json_t *syntax_ini(const struct peer_file *file, struct arena *arena, struct error *err);

#endif
