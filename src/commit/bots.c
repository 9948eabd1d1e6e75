/* Who is a bot. Git does not record it, so this goes by the names and addresses that bots use. */
#include "commitgate/commit/identity.h"

static bool is_separator(char c)
{
	return c == ' ' || c == '-' || c == '_';
}

/* Removes the last word from `*name`, and returns it. */
static struct span pop_word(struct span *name)
{
	size_t start = name->n;
	struct span word;

	while (start && !is_separator(name->p[start - 1]))
		start--;
	word = span_skip(*name, start);
	name->n = start ? start - 1 : 0;
	return word;
}

/* "Release Bot" and "ci-robot" are bots. "Talbot", "Yann Le Bot" and jan.bot@ are people. */
static bool is_called_bot(struct span name, struct span user)
{
	static const char *const words[] = { "bot", "robot", "autobot", NULL };
	static const char *const particles[] = { "le", "de", "den", "van", NULL };
	struct span rest = name;
	bool is_surname;

	if (span_index(pop_word(&rest), words) < 0)
		return false;
	is_surname = span_find_byte(name, ' ') && span_ends(user, SPAN(".bot"));
	return !is_surname && span_index(pop_word(&rest), particles) < 0;
}

/* Claude, Devin and Jules are also people, so those alone are known only by their addresses. */
static bool is_known_name(struct span name)
{
	static const char *const names[] = {
		"ChatGPT",	  "Codex",
		"Copilot",	  "Cursor Agent",
		"dependabot",	  "Devin AI",
		"Gemini CLI",	  "gemini-cli",
		"GitHub Action",  "GitHub Actions",
		"GitHub Copilot", "github-actions",
		"OpenAI Codex",	  NULL,
	};
	static const char *const families[] = { "Claude Code",	 "Claude Haiku",    "Claude Opus",
						"Claude Sonnet", "Copilot Autofix", NULL };

	for (const char *const *family = families; *family; family++)
		if (span_starts_nocase(name, span_of(*family)))
			return true;
	return span_index(name, names) >= 0;
}

static bool is_known_address(struct span email)
{
	static const char *const addresses[] = {
		"action@github.com",   "actions@github.com",	  "aider@aider.chat",
		"amp@ampcode.com",     "bot@renovateapp.com",	  "codex@openai.com",
		"copilot@github.com",  "cursoragent@cursor.com",  "github-actions@github.com",
		"noreply@aider.chat",  "noreply@anthropic.com",	  "noreply@openai.com",
		"noreply@opencode.ai", "openhands@all-hands.dev", NULL,
	};

	return span_index(email, addresses) >= 0;
}

/* GitLab makes such users for access tokens and service accounts: project_7_bot_1f@noreply.HOST. */
static bool is_gitlab_account(struct span user, struct span host)
{
	if (!span_starts(host, SPAN("noreply.")))
		return false;
	if (span_eat(&user, SPAN("project_")) || span_eat(&user, SPAN("group_")))
		return span_starts(span_skip(user, span_while(user, ascii_is_digit).n),
				   SPAN("_bot"));
	return span_starts(user, SPAN("service_account_"));
}

bool identity_is_bot(struct identity identity)
{
	struct span host = identity.email, user = NO_SPAN;

	span_next(&host, '@', &user);
	return span_ends(identity.name, SPAN("[bot]")) || span_ends(user, SPAN("[bot]")) ||
	       is_called_bot(identity.name, user) || is_known_name(identity.name) ||
	       is_known_address(identity.email) || is_gitlab_account(user, host) ||
	       span_equal_nocase(identity_noreply_login(identity), SPAN("copilot"));
}

bool identity_is_automation(struct identity identity)
{
	return identity_is_forge(identity) || identity_is_bot(identity);
}
