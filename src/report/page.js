// Draws the findings table a page at a time. Commit text reaches the page only as text nodes.
"use strict";

/**
 * @typedef {{id: string, date: string, author: string, title: string, rule: string,
 *   state: string, message: string, detail: string, searched?: string}} Row
 */

const PAGE_ROWS = 100;
const MOST_PRINTED = 5000;

/** @type {(id: string) => any} */
const byId = (id) => document.getElementById(id);
const report = JSON.parse(byId("report").textContent);
const commitUrl = byId("report").dataset.commitUrl;

/**
 * Shows control and direction characters instead of obeying them.
 * @param {string} text
 * @returns {string}
 */
function visible(text) {
	return text.replace(/(?!\u200d)[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu,
		(c) => "\\u" + c.codePointAt(0).toString(16).padStart(4, "0"));
}

/**
 * @param {any} commit
 * @param {any} finding
 * @param {string} state
 * @returns {Row}
 */
function toRow(commit, finding, state) {
	const source = commit.sources?.signed_at_source ? `Signed at source, in ${commit.sources.ref}. ` : "";

	return {
		id: commit.id ?? "",
		date: commit.date ?? "",
		author: commit.author?.mailmap_name ?? commit.author?.name ?? "",
		title: commit.title ?? (finding.part ? `pull request ${finding.part}` : "the range"),
		rule: finding.rule,
		state,
		message: finding.message,
		detail: source + (finding.reason ?? finding.fix ?? `Signed off by commit ${finding.by.slice(0, 12)}.`),
	};
}

/** @type {Row[]} */
const rows = [{ findings: report.findings }, ...report.commits].flatMap((commit) => [
	...commit.findings.map((f) => toRow(commit, f, f.severity)),
	...(commit.waivers ?? []).map((f) => toRow(commit, f, f.source === "waiver" ? "waived" : "baselined")),
	...(commit.remediations ?? []).map((f) => toRow(commit, f, "remediated")),
]);
let matching = rows;
let first = 0;

/**
 * @param {string} tag
 * @param {string} text
 * @param {object} [properties]
 * @returns {HTMLElement}
 */
function element(tag, text, properties) {
	return Object.assign(document.createElement(tag), { textContent: visible(text) }, properties);
}

/**
 * @param {Row} row
 * @returns {HTMLElement}
 */
function drawRow(row) {
	const line = element("tr", "");
	const commit = element("td", "");
	const finding = element("td", row.message);
	const short = row.id.slice(0, 12);

	commit.append(commitUrl && short ? element("a", short, { href: commitUrl + row.id }) : short);
	finding.append(element("small", row.detail));
	line.append(commit, ...[row.date, row.author, row.title, row.rule].map((text) => element("td", text)),
		element("td", row.state, { className: row.state }), finding);
	return line;
}

/**
 * @param {number} from
 * @param {number} count
 */
function draw(from, count) {
	const shown = matching.slice(from, from + count);
	const filtered = matching.length < rows.length ? ` that match, out of ${rows.length}` : "";

	byId("findings").tBodies[0].replaceChildren(...shown.map(drawRow));
	byId("count").textContent = shown.length
		? `Findings ${from + 1} to ${from + shown.length} of ${matching.length}${filtered}.`
		: `No findings${filtered}.`;
	byId("previous").disabled = from === 0;
	byId("next").disabled = from + count >= matching.length;
	byId("pages").hidden = matching.length <= count;
}

/** @param {number} from */
function turnTo(from) {
	first = from;
	draw(first, PAGE_ROWS);
}

function filter() {
	const words = byId("search").value.toLowerCase().split(/\s+/).filter(Boolean);
	const rule = byId("rule").value;
	const state = byId("state").value;

	matching = rows.filter((row) => (!rule || row.rule === rule) && (!state || row.state === state) &&
		words.every((word) => (row.searched ??= Object.values(row).join("\n").toLowerCase()).includes(word)));
	turnTo(0);
}

/** @param {HTMLElement} heading */
function sortBy(heading) {
	const key = heading.dataset.key;
	const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
	const { compare } = new Intl.Collator("en");

	for (const other of heading.parentElement.children) other.removeAttribute("aria-sort");
	heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
	rows.sort((a, b) => sign * compare(a[key], b[key]));
	filter();
}

for (const key of ["rule", "state"]) {
	byId(key).append(...[...new Set(rows.map((row) => row[key]))].sort().map((name) => new Option(name)));
}
for (const heading of byId("findings").tHead.rows[0].cells) heading.onclick = () => sortBy(heading);
byId("filters").oninput = filter;
byId("previous").onclick = () => turnTo(first - PAGE_ROWS);
byId("next").onclick = () => turnTo(first + PAGE_ROWS);
addEventListener("beforeprint", () => draw(0, MOST_PRINTED));
addEventListener("afterprint", () => turnTo(first));
filter();
