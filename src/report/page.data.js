// Reads the report into rows and people. page.draw.js and page.js follow in the same script.
"use strict";

/**
 * @typedef {{key: string, name: string, email: string}} Who
 * @typedef {{name: string, commits: number, passed: number, failed: number, exempt: number,
 *   waived: number, errors: number, warnings: number, excused: number, remediated: number}} Tally
 * @typedef {{report: any, commit: any, finding: any, state: string, author: Who | null,
 *   person: Who | null, searched?: string}} Row A finding, or a commit that has none.
 * @typedef {Who & {errors: number, warnings: number, rows: Row[], commands: any[]}} Person
 */

/** The states of a row, in the order in which rows are listed. */
const STATES = ["error", "warning", "waived", "baselined", "remediated", "exempt", "passed"];
const COUNTED = ["commits", "passed", "failed", "exempt", "waived", "errors", "warnings", "excused"];

const whole = JSON.parse(document.getElementById("report").textContent);
/** @type {any[]} */
const reports = whole.repositories ?? [whole];

/**
 * One address is one person. Where addresses are hidden, one name is.
 * @param {{name: string, email: string}} identity
 * @returns {Who}
 */
function toWho({ name, email }) {
	const shown = email === "[redacted]" ? "" : email;

	return { key: shown ? shown.toLowerCase() : name, name, email: shown };
}

/**
 * @param {any} author
 * @returns {Who}
 */
function mapped(author) {
	return toWho({ name: author.mailmap_name ?? author.name, email: author.mailmap_email ?? author.email });
}

/**
 * @param {Tally} sum
 * @param {Tally} more
 * @returns {Tally}
 */
function addTally(sum, more) {
	for (const key of COUNTED) sum[key] = (sum[key] ?? 0) + (more[key] ?? 0);
	return sum;
}

/**
 * @template T
 * @param {Map<string, T>} map
 * @param {string} key
 * @param {T} fresh
 * @returns {T}
 */
function entry(map, key, fresh) {
	if (!map.has(key)) map.set(key, fresh);
	return map.get(key);
}

/**
 * @param {any} report
 * @param {any} commit The range has no id.
 * @returns {Row[]}
 */
function rowsOf(report, commit) {
	const inTotals = report.totals?.author[commit.author_row];
	const author = commit.author ? toWho(inTotals ?? mapped(commit.author)) : null;
	/** @type {(finding: any, state: string) => Row} */
	const row = (finding, state) => {
		const person = report.people?.[finding?.person];

		return { report, commit, finding, state, author, person: person ? toWho(person) : null };
	};
	const found = [
		...commit.findings.map((finding) => row(finding, finding.severity)),
		...(commit.waivers ?? []).map((finding) => row(finding, finding.source === "waiver" ? "waived" : "baselined")),
		...(commit.remediations ?? []).map((finding) => row(finding, "remediated")),
	];

	return found.length || !commit.id ? found : [row(null, commit.status)];
}

/** @type {Row[]} */
const rows = reports
	.flatMap((report) => [{ findings: report.findings }, ...report.commits].flatMap((commit) => rowsOf(report, commit)))
	.sort((a, b) => STATES.indexOf(a.state) - STATES.indexOf(b.state));

/** Whether warnings fail. */
const isStrict = reports.some((report) => report.policy.strict);
/** Whether commits without findings are listed too, as with --all. */
const listsAll = reports.every((report) => report.commits.length === report.summary.commits);

/**
 * The totals by author have the same keys as the rows, so each leads to its own rows.
 * @returns {(Who & Tally)[]}
 */
function totalAuthors() {
	const byKey = new Map();

	for (const tally of reports.flatMap((report) => report.totals?.author ?? [])) {
		addTally(entry(byKey, toWho(tally).key, toWho(tally)), tally);
	}
	for (const tally of whole.repositories ? whole.totals.author : []) {
		if (byKey.has(toWho(tally).key)) byKey.get(toWho(tally).key).name = tally.name;
	}
	for (const row of rows) row.author = byKey.get(row.author?.key) ?? row.author;
	return [...byKey.values()].sort((a, b) => b.failed - a.failed || b.errors - a.errors || b.commits - a.commits);
}

/** @returns {Person[]} */
function gatherPeople() {
	const byKey = new Map();

	for (const report of reports) {
		for (const listed of report.people ?? []) {
			const who = toWho(listed);
			const person = entry(byKey, who.key, { ...who, errors: 0, warnings: 0, rows: [], commands: [] });

			person.errors += listed.errors;
			person.warnings += listed.warnings;
			if (listed.command) person.commands.push({ ...listed, path: report.repository.path });
		}
	}
	for (const row of rows) byKey.get(row.person?.key)?.rows.push(row);
	return [...byKey.values()].sort((a, b) => b.errors - a.errors || b.warnings - a.warnings);
}

/**
 * Every month or year from the first commit to the last. A long gap is one period, with an `until`.
 * @param {boolean} byYear
 * @returns {(Tally & {until?: string})[]}
 */
function periods(byYear) {
	const LONGEST_GAP = 6;
	/** @type {(name: string) => number} */
	const numberOf = (name) => (byYear ? +name.slice(0, 4) : name.slice(0, 4) * 12 + (name.slice(5) - 1));
	/** @type {(number: number) => string} */
	const nameOf = (number) =>
		byYear ? `${number}` : `${Math.floor(number / 12)}-${`${(number % 12) + 1}`.padStart(2, "0")}`;
	/** @type {(number: number) => Tally} */
	const empty = (number) => addTally({ name: nameOf(number) }, {});
	const all = [];
	let next = null;

	for (const month of whole.totals.month) {
		const number = numberOf(month.name);

		next ??= number;
		if (number - next > LONGEST_GAP) {
			all.push({ ...empty(next), until: nameOf(number - 1) });
			next = number;
		}
		while (next <= number) all.push(empty(next++));
		addTally(all.at(-1), month);
	}
	return all;
}

const authors = totalAuthors();
const people = gatherPeople();
