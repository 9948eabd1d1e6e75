#include "conversion.h"

static void remark(struct conversion *conversion, const char *label, const char *setting,
		   const char *text)
{
	const char *line = arena_format(conversion->arena, "%s: %.*s. %s", label,
					BRIEF(span_of(setting)), text);

	json_object_set_new(conversion->remarks, utf8_repair(conversion->arena, span_of(line)).p,
			    json_null());
}

void conversion_refuse(struct conversion *conversion, const char *setting, const char *why)
{
	remark(conversion, "Not converted", setting, why);
}

void conversion_differs(struct conversion *conversion, const char *setting, const char *how)
{
	remark(conversion, "Changed", setting, how);
}
