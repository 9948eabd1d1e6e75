/*
 * Usage: generate COUNT linear|merges [files] | git fast-import
 * Prints a seeded history on refs/heads/main, in which a tenth of the commits have a finding.
 */
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
	TOPICS = 40,
	PEOPLE = 500
};

static uint64_t seed = 1;

static unsigned below(unsigned bound)
{
	seed = seed * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
	return (unsigned)(seed >> 33) % bound;
}

/* Words from a made-up language, the common ones short, so that text compresses as prose does. */
static int put_word(void)
{
	static const char *const syllables[] = { "pa", "te", "ri", "on", "al", "in", "the", "st",
						 "er", "qu", "mo", "ul", "ck", "de", "fy",  "wo" };
	unsigned word = below(1 + below(1 + below(4096)));
	int length = 0;

	do {
		length += printf("%s", syllables[word % 16]);
		word /= 16;
	} while (word);
	return length;
}

static void put_line(int width)
{
	for (int column = put_word(); column < width; column += put_word())
		column += printf(" ");
	printf("\n");
}

static void put_message(unsigned person)
{
	static const char *const types[] = { "fix", "feat", "docs", "refactor", "test", "chore" };

	printf("%s(", types[below(6)]);
	put_word();
	printf("): change ");
	put_line(15 + (int)below(20));
	for (unsigned paragraphs = 1 + below(3); paragraphs > 0; paragraphs--) {
		printf("\n");
		for (unsigned lines = 1 + below(5); lines > 0; lines--)
			put_line(60);
	}
	printf("\nRefs: #%u\n", below(9999));
	if (below(10))
		printf("Signed-off-by: Test Person%u <person%u@example.test>\n", person, person);
}

static void put_commit(unsigned mark, unsigned parent, unsigned merged, bool files)
{
	unsigned person = below(1 + below(PEOPLE));

	printf("commit refs/heads/main\nmark :%u\ncommitter Test Person%u <person%u@example.test> "
	       "%u +0000\ndata <<END\n",
	       mark, person, person, 1400000000 + mark * 300);
	if (merged)
		printf("Merge branch 'topic-%u'\n", merged);
	else
		put_message(person);
	printf("END\n");
	if (parent)
		printf("from :%u\n", parent);
	if (merged)
		printf("merge :%u\n", merged);
	for (unsigned count = files && !merged ? 1 + below(3) : 0; count > 0; count--) {
		printf("M 100644 inline %s/", below(4) ? "src" : "docs");
		printf("part%u/", below(20));
		printf("file%u\ndata <<END\n%u\nEND\n", below(50), mark);
	}
}

int main(int argc, char **argv)
{
	unsigned count = argc > 2 ? (unsigned)strtoul(argv[1], NULL, 10) : 0, main_tip = 0,
		 topics[TOPICS] = { 0 };
	bool merges = count && !strcmp(argv[2], "merges"), files = argc > 3;

	for (unsigned mark = 1; mark <= count; mark++) {
		unsigned *topic = &topics[below(TOPICS)];

		if (!merges || !main_tip || mark + TOPICS + 20 > count) {
			/*
			 * Near the end, every open topic is merged, so that all commits are
			 * reachable.
			 */
			topic = &topics[(count - mark + TOPICS - 20) % TOPICS];
			put_commit(mark, main_tip, *topic, files);
			*topic = 0;
			main_tip = mark;
		} else if (*topic && !below(3)) {
			put_commit(mark, main_tip, *topic, files);
			*topic = 0;
			main_tip = mark;
		} else {
			put_commit(mark, *topic ? *topic : main_tip, 0, files);
			*topic = mark;
		}
	}
	return count ? 0 : 2;
}
