// Keeps the page in step with its address, which holds the whole view: filters, order and page.

const PAGE_ROWS = 50;
const MOST_PRINTED = 5000;
const MOST_MONTHS = 24;
const SHOWN = { people: 6, repositories: 20, totals: 8 };

/** @type {(id: string) => any} */
const byId = (id) => document.getElementById(id);
const collator = new Intl.Collator("en");

/** What the `show` filter may be: a label, and the states that it takes. */
const SHOWS = new Map([
	["open", ["Open findings", "error", "warning"]],
	["error", ["Errors", "error"]],
	["warning", ["Warnings", "warning"]],
	["excused", ["Excused: waived or baselined", "waived", "baselined"]],
	["waived", ["Waived", "waived"]],
	["baselined", ["Baselined", "baselined"]],
	["remediated", ["Remediated", "remediated"]],
	["exempt", ["Exempt commits", "exempt"]],
	["passed", ["Commits without findings", "passed"]],
]);

/**
 * @param {Row} row
 * @returns {string}
 */
function searchedText({ commit, finding, state, author, person }) {
	const found = { ...finding, ...finding?.source_commit };

	return [commit.id, commit.title, commit.date, commit.reason, commit.override, ...Object.values(commit.author ?? {}),
		author && fullName(author), person && fullName(person), state,
		finding && `${found.rule}/${found.code}`, found.message, found.reason, found.approved_by, found.by, found.id,
	].join("\n").toLowerCase();
}

/** @type {Record<string, (row: Row, value: string) => boolean>} */
const FILTERS = {
	show: (row, value) => SHOWS.get(value)?.includes(row.state),
	status: (row, value) => row.commit.status === value,
	rule: (row, value) => row.finding?.rule === value,
	author: (row, value) => row.author?.key === value,
	person: (row, value) => row.person?.key === value,
	repository: (row, value) => row.report.repository.path === value,
	kind: (row, value) => row.commit.kind === value,
	override: (row, value) => row.commit.override === value,
	period: (row, value) => (row.commit.date ?? "1970-01").startsWith(value),
	search: (row, value) => value.toLowerCase().split(/\s+/).every((word) => (row.searched ??= searchedText(row)).includes(word)),
};

/** @type {Map<string, (row: Row) => string>} */
const SORT_KEYS = new Map([
	["id", (row) => row.commit.id ?? ""],
	["date", (row) => row.commit.date ?? ""],
	["author", (row) => (row.author ? fullName(row.author) : "")],
	["state", (row) => `${STATES.indexOf(row.state)}`],
	["rule", (row) => row.finding?.rule ?? ""],
	["title", titleOf],
]);

/** @type {(view: Record<string, string>) => string[]} */
const filtersOf = (view) => Object.keys(FILTERS).filter((name) => view[name]);

/** @returns {Record<string, string>} */
function currentView() {
	return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

/**
 * @param {Record<string, string>} view
 * @returns {Row[]}
 */
function matching(view) {
	const inForce = filtersOf(view);
	const found = rows.filter((row) => inForce.every((name) => FILTERS[name](row, view[name])));
	const key = SORT_KEYS.get(view.sort);
	const sign = view.descending ? -1 : 1;

	return key ? found.sort((a, b) => sign * collator.compare(key(a), key(b))) : found;
}

/**
 * @param {Row[]} found
 * @returns {string}
 */
function describe(found) {
	const findings = found.filter((row) => row.finding);
	const commits = new Set(findings.map((row) => row.commit).filter((commit) => commit.id));
	const failed = [...commits].filter((commit) => commit.status === "failed").length;
	const clean = found.length - findings.length;

	if (!found.length) return listsAll ? "Nothing matches." : "No findings. Commits that have none are listed only with --all.";
	return [findings.length && `${counted(findings.length, "finding")} on ${counted(commits.size, "commit")} (${number(failed)} failed).`,
		clean && `${counted(clean, "commit")} without findings.`].filter(Boolean).join(" ");
}

/** @param {Record<string, string>} view */
function drawControls(view) {
	const inForce = filtersOf(view);

	for (const control of byId("filters").elements) {
		const value = view[control.name] ?? "";

		// A shared address may name something that this report lacks.
		if (control.options && ![...control.options].some((option) => option.value === value)) {
			control.append(new Option(visible(value), value));
		}
		if (control.value !== value) control.value = value;
	}
	byId("in-force").replaceChildren(element("span", inForce.length > 0 && [
		"Filtered by ",
		inForce.map((name) => element("span.chip", `${name}: ${view[name]}`,
			Object.assign(viewButton("\u00d7", { [name]: "", page: "" }), { ariaLabel: `Remove the ${name} filter` }))),
		filterLink({}, "Clear"),
	]));
	for (const heading of byId("findings").tHead.rows[0].cells) {
		const isSorted = heading.dataset.key === view.sort;

		heading.removeAttribute("aria-sort");
		if (isSorted) heading.setAttribute("aria-sort", view.descending ? "descending" : "ascending");
		heading.querySelector("button").dataset.changes =
			JSON.stringify({ sort: heading.dataset.key, descending: isSorted && !view.descending ? "1" : "", page: "" });
	}
}

/**
 * @param {Record<string, string>} view
 * @param {boolean} onPaper
 */
function drawList(view, onPaper) {
	const found = matching(view);
	const size = onPaper ? MOST_PRINTED : PAGE_ROWS;
	const pages = Math.max(1, Math.ceil(found.length / size));
	const page = onPaper ? 1 : Math.min(pages, Math.max(1, parseInt(view.page, 10) || 1));
	const shown = found.slice((page - 1) * size, page * size);
	/** @type {(label: string, to: number) => HTMLElement} */
	const turn = (label, to) => Object.assign(viewButton(label, { page: to }), { disabled: to < 1 || to > pages });

	byId("findings").tBodies[0].replaceChildren(...shown.map(drawRow));
	byId("findings").hidden = !shown.length;
	byId("count").textContent = describe(found) +
		(pages > 1 ? ` Rows ${number((page - 1) * size + 1)} to ${number((page - 1) * size + shown.length)}.` : "");
	for (const nav of document.querySelectorAll(".pages")) {
		nav.replaceChildren(element("span", pages > 1 && [turn("Previous", page - 1), ` Page ${page} of ${pages} `, turn("Next", page + 1)]));
	}
}

/**
 * @param {string} id
 * @param {any} content If there is none, the section is hidden.
 */
function fill(id, content) {
	byId(id).hidden = !content;
	byId(id).lastElementChild.replaceWith(element("div", content));
}

/**
 * Paper has no buttons, so it gets everyone and everything that failed.
 * @param {Record<string, string>} view
 * @param {boolean} onPaper
 */
function drawOverview(view, onPaper) {
	/** @type {(name: string, items: any[], count: number, draw: any, isFailing: any) => HTMLElement} */
	const some = (name, items, count, draw, isFailing) =>
		drawSome(name, items, onPaper ? Math.max(count, items.filter(isFailing).length) : count, draw, Boolean(view[`all-${name}`]));
	const worstFirst = ["error", "fail", "pass"].flatMap((result) => reports.filter((report) => report.result === result));
	const { month = [], tag = [], rule = [], kind = [] } = whole.totals ?? {};
	const override = whole.overrides ?? [];
	const tables = Object.entries({ author: authors, rule, override, kind, tag: tag.some(({ name }) => name !== "(none)") ? tag : [] });
	const isLong = month.length > 0 && periods(false).length > MOST_MONTHS;
	const byYear = isLong && !view["all-months"];

	fill("repositories", whole.repositories && some("repositories", worstFirst, SHOWN.repositories, drawRepositories, () => true));
	fill("people", people.length > 0 &&
		some("people", people, SHOWN.people, (shown) => element("div.cards", shown.map(drawPerson)),
			(person) => person.errors || isStrict));
	fill("months", month.length > 0 && [drawChart(periods(byYear)),
		isLong && viewButton(byYear ? "Show each month" : "Show each year", { "all-months": byYear ? "1" : "" })]);
	fill("totals", kind.length > 0 && tables.filter(([, tallies]) => tallies.length).map(([name, tallies]) =>
		some(name, tallies, SHOWN.totals, (shown) => drawTotals(name, shown), (tally) => tally.failed || name === "override")));
}

/** The parts of the view that the overview was last drawn for. */
let overviewFor = null;
/** The address that the rest was last drawn for. */
let drawnFor = null;

/** @param {boolean} onPaper */
function draw(onPaper) {
	const view = currentView();
	const overview = JSON.stringify([onPaper, Object.keys(view).filter((name) => name.startsWith("all-"))]);

	if (overview !== overviewFor) drawOverview(view, onPaper);
	if (onPaper) for (const details of document.querySelectorAll("details")) details.open = true;
	overviewFor = overview;
	drawnFor = location.hash;
	drawControls(view);
	drawList(view, onPaper);
}

/**
 * @param {Record<string, string | number>} view
 * @param {boolean} replaces Whether Back skips the view that this one follows.
 */
function go(view, replaces) {
	location[replaces ? "replace" : "assign"](addressOf(view));
	draw(false);
}

function showList() {
	byId("list").scrollIntoView();
	byId("list").querySelector("h2").focus({ preventScroll: true });
}

/** @param {MouseEvent} event */
function onClick(event) {
	const link = event.target.closest("a.filter");
	const button = event.target.closest("button[data-changes]");
	const opened = Object.entries(currentView()).filter(([name]) => name.startsWith("all-"));

	if (link && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
		event.preventDefault();
		go(Object.fromEntries([...opened, ...new URLSearchParams(link.hash.slice(1))]), false);
		showList();
	} else if (button) {
		const changes = JSON.parse(button.dataset.changes);
		const [name] = Object.keys(changes);

		go({ ...currentView(), ...changes }, name.startsWith("all-"));
		// The button has been drawn again, and the reader must not lose their place.
		if (name.startsWith("all-")) document.querySelector(`button[data-changes*='"${name}"']`).focus({ preventScroll: Boolean(changes[name]) });
		else if (name !== "sort") showList();
	}
}

/** @param {Event} event */
function onInput({ target }) {
	const view = currentView();

	if ((view[target.name] ?? "") === target.value) return;
	go({ ...view, [target.name]: target.value, page: "" }, target.name === "search" && Boolean(view.search));
}

/**
 * @param {string} id
 * @param {string[][]} choices Each is a value and its label.
 */
function offer(id, choices) {
	for (const [value, label] of new Map(choices)) byId(id).append(new Option(visible(label), value));
}

function start() {
	const states = new Set(rows.map((row) => row.state));
	/** @type {(choices: any[]) => string[][]} */
	const inOrder = (choices) => [...new Map(choices.filter(Boolean))].sort((a, b) => collator.compare(a[1], b[1]));

	offer("show", [...SHOWS].filter(([, [, ...taken]]) => taken.some((state) => states.has(state))).map(([value, [label]]) => [value, label]));
	offer("rule", inOrder(rows.map(({ finding }) => finding && [finding.rule, finding.rule])));
	offer("author", inOrder(rows.map(({ author }) => author && [author.key, fullName(author)])));
	offer("repository", (whole.repositories ?? []).map(({ repository }) => [repository.path, repository.path]));
	byId("repository").hidden = !whole.repositories;
	for (const heading of byId("findings").tHead.rows[0].cells) {
		heading.replaceChildren(element("span.on-paper", heading.textContent.trim()), viewButton(heading.textContent.trim(), {}));
	}
	byId("counts").append(...drawCounts());
	byId("facts").before(byId("counts"));
	byId("list").hidden = false;
	byId("filters").oninput = byId("filters").onchange = onInput;
	byId("filters").onsubmit = (event) => event.preventDefault();
	addEventListener("click", onClick);
	addEventListener("hashchange", () => location.hash !== drawnFor && draw(false));
	addEventListener("beforeprint", () => {
		// Whoever prints a filtered view is after its rows.
		if (filtersOf(currentView()).length) byId("facts").after(byId("list"));
		draw(true);
	});
	addEventListener("afterprint", () => {
		byId("totals").after(byId("list"));
		draw(false);
	});
	draw(false);
	// Someone who was sent a view wants to see it. Back and reload keep their own place.
	if (filtersOf(currentView()).length && performance.getEntriesByType("navigation")[0]?.type === "navigate") showList();
}

// A run that did not finish has no counts, and zeros would look like a pass.
if (whole.repositories || whole.result !== "error") start();
