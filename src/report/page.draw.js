// Turns data into elements. Commit text reaches the page only as text nodes.

/**
 * Shows control and direction characters instead of obeying them.
 * @param {string} text
 * @returns {string}
 */
function visible(text) {
	return text.replace(/(?!\u200d)[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu,
		(c) => (c === "\t" ? " " : "\\u" + c.codePointAt(0).toString(16).padStart(4, "0")));
}

/**
 * @param {string} selector A tag, and perhaps classes, as in "td.number".
 * @param {...any} children Nodes, text, or lists of them. What is null, false or "" is left out.
 * @returns {HTMLElement}
 */
function element(selector, ...children) {
	const [tag, ...classes] = selector.split(".");
	const node = document.createElement(tag);

	if (classes.length) node.className = classes.join(" ");
	for (const child of children.flat(2)) {
		if (child || child === 0) node.append(child instanceof Node ? child : visible(`${child}`));
	}
	return node;
}

/** @type {(count: number) => string} */
const number = (count) => count.toLocaleString("en");
/** @type {(count: number, noun: string) => string} */
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
/** @type {(who: Who) => string} */
const fullName = (who) => (who.email ? `${who.name} <${who.email}>` : who.name || "(no name)");

/**
 * The address of a view. "#" alone would scroll to the top of the page.
 * @param {Record<string, string | number>} view
 * @returns {string}
 */
function addressOf(view) {
	return "#" + (new URLSearchParams(Object.entries(view).filter(([, value]) => value)).toString() || "show=");
}

/**
 * A link to the findings that pass just these filters.
 * @param {Record<string, string>} filters
 * @param {...any} children
 * @returns {HTMLElement}
 */
function filterLink(filters, ...children) {
	return Object.assign(element("a.filter", ...children), { href: addressOf(filters) });
}

/**
 * A button that changes these parts of the view, and leaves the rest.
 * @param {string} label
 * @param {Record<string, string | number>} changes
 * @returns {HTMLElement}
 */
function viewButton(label, changes) {
	const button = Object.assign(element("button", label), { type: "button" });

	button.dataset.changes = JSON.stringify(changes);
	return button;
}

/**
 * Where the clipboard is closed to the page, the text is left selected.
 * @param {HTMLElement} source
 * @param {string} what
 * @returns {HTMLElement}
 */
function copyButton(source, what) {
	const button = Object.assign(element("button.copy", "Copy"), { type: "button", title: `Copy ${what}` });

	button.setAttribute("aria-label", button.title);
	button.onclick = async () => {
		getSelection().selectAllChildren(source);
		try {
			await navigator.clipboard.writeText(source.textContent);
		} catch {
			if (!document.execCommand("copy")) return;
		}
		button.textContent = "Copied";
		setTimeout(() => (button.textContent = "Copy"), 1500);
	};
	return button;
}

/**
 * The element holds the whole id, and shows the start of it.
 * @param {any} report
 * @param {string} id
 * @returns {HTMLElement}
 */
function drawId(report, id) {
	const url = report.repository.commit_url;

	return Object.assign(element(url ? "a.id" : "span.id", id), { title: id }, url ? { href: url + id } : {});
}

/** @type {(who: Who) => HTMLElement[]} */
const drawWho = (who) => [element("bdi", who.name || "(no name)"), who.email && element("small", who.email)];

/**
 * @param {Row} row
 * @returns {string}
 */
function titleOf({ commit, finding }) {
	if (commit.id) return commit.title || "(no title)";
	return finding.part ? `The pull request's ${finding.part}` : "The range as a whole";
}

/**
 * What to do about a row, or why nothing need be done.
 * @param {Row} row
 * @returns {any[]} Each is one line.
 */
function notesOf({ report, commit, finding }) {
	const source = finding?.source_commit;

	return [
		source && ["Behind the squash: ", drawId(report, source.id), ` by ${fullName(mapped(source.author))}`],
		finding && commit.sources?.signed_at_source && `Signed at source, in ${commit.sources.ref}.`,
		finding?.fix && `Fix: ${finding.fix}`,
		finding?.reason && `Reason: ${finding.reason}`,
		finding?.approved_by && `Approved by ${finding.approved_by}.`,
		finding?.by && ["Signed off in ", finding.record && `the record ${finding.record}, by `, drawId(report, finding.by)],
		!finding && commit.reason !== commit.override && commit.reason,
		commit.override && `Let off by an override: ${commit.override}`,
		...(commit.satisfied_by ?? []).map(({ signoff, key }) => (key ? `Signed with the key ${key}.` : `Signed off by ${signoff}.`)),
	].filter(Boolean);
}

/**
 * @param {Row} row
 * @returns {HTMLElement}
 */
function drawRow(row) {
	const { report, commit, finding, author } = row;
	const id = commit.id && /[^0]/.test(commit.id) && drawId(report, commit.id);
	const excerpt = finding?.excerpt;

	return element("tr",
		element("td.commit", id && [id, " ", copyButton(id, "the full id")], whole.repositories && element("small", report.repository.path)),
		element("td.date", commit.date),
		element("td.author", author && filterLink({ author: author.key }, drawWho(author))),
		element(`td.state.${row.state}`, row.state),
		element("td.rule", finding && [finding.rule, element("small", finding.code)]),
		element("td.text",
			Object.assign(element("p.title", titleOf(row)), { title: visible(titleOf(row)) }),
			finding && element("p", finding.message),
			excerpt && element("pre", element("i", `${finding.line} | `), excerpt[0], element("mark", excerpt[1]), excerpt[2]),
			notesOf(row).map((note) => element("small", note))));
}

/** @returns {HTMLElement[]} */
function drawCounts() {
	const { summary } = whole;
	/** @type {(count: number, label: string, kind: string, filters: any) => HTMLElement} */
	const tile = (count, label, kind, filters) => {
		const text = [element(count ? `b.${kind}` : "b", number(count)), " ", label];

		return element("li", count && filters ? filterLink(filters, text) : element("span", text));
	};
	/** @type {(status: string, isListed: boolean) => HTMLElement} */
	const commits = (status, isListed) => tile(summary[status], status, status, isListed && { status });

	return [
		element("div", element("h2", counted(summary.commits, "commit")), element("ul",
			commits("failed", true), commits("waived", true), commits("passed", listsAll), commits("exempt", listsAll))),
		element("div", element("h2", filterLink({}, counted(rows.filter((row) => row.finding).length, "finding"))), element("ul",
			tile(summary.errors, "errors", "error", { show: "error" }),
			tile(summary.warnings, "warnings", "warning", { show: "warning" }),
			tile(summary.excused, "excused", "waived", { show: "excused" }),
			tile(summary.remediated, "remediated", "remediated", { show: "remediated" }))),
	];
}

/**
 * Draws the start of a list, with a button for the rest.
 * @template T
 * @param {string} name What the view calls the list.
 * @param {T[]} items
 * @param {number} count How many to draw.
 * @param {(items: T[]) => HTMLElement} draw
 * @param {boolean} isOpen
 * @returns {HTMLElement}
 */
function drawSome(name, items, count, draw, isOpen) {
	const shown = isOpen ? items : items.slice(0, count);
	const button = items.length > count &&
		viewButton(isOpen ? "Show fewer" : `Show all ${number(items.length)}`, { [`all-${name}`]: isOpen ? "" : "1" });

	return element("div.some", draw(shown),
		shown.length < items.length && element("p.on-paper", `And ${number(items.length - shown.length)} more.`), button);
}

/**
 * @param {string} heading
 * @param {{label: any, filters: any, tally: Tally}[]} lines
 * @returns {HTMLElement}
 */
function drawTallies(heading, lines) {
	const columns = ["commits", "failed", "errors", "warnings", "excused"];
	/** @type {(tally: Tally, column: string, filters: any) => any} */
	const cell = (tally, column, filters) => {
		// A commit that only another rule failed is not among a rule's failures.
		const failed = filters?.rule ? { show: isStrict ? "open" : "error" } : { status: "failed" };
		const more = { failed, errors: { show: "error" }, warnings: { show: "warning" }, excused: { show: "excused" } }[column];

		return tally[column] && filters && more ? filterLink({ ...filters, ...more }, number(tally[column])) : number(tally[column]);
	};

	return element("table.tallies",
		element("thead", element("tr", element("th", heading), columns.map((column) => element("th.number", column)))),
		element("tbody", lines.map(({ label, filters, tally }) =>
			element("tr", element("td", label), columns.map((column) => element("td.number", cell(tally, column, filters)))))));
}

/**
 * @param {string} grouping
 * @param {any[]} tallies
 * @returns {HTMLElement}
 */
function drawTotals(grouping, tallies) {
	return drawTallies(grouping === "override" ? "Let off by an override" : `By ${grouping}`, tallies.map((tally) => {
		const filters = grouping !== "tag" && { [grouping]: tally.key ?? tally.name };
		const label = grouping === "author" ? drawWho(tally) : tally.name;

		return { label: filters ? filterLink(filters, label) : label, filters, tally };
	}));
}

/**
 * @param {any} report
 * @returns {HTMLElement}
 */
function drawEvidence({ repository, range, policy, inputs, notes, advice }) {
	const lines = [
		[repository.url ?? repository.name, repository.branch && `, branch ${repository.branch}`],
		`Range: ${[...range.include, ...range.exclude.map((id) => `^${id}`)].join(" ")}`,
		policy.digest && `Policy: ${policy.sources.join(", ")} (digest ${policy.digest})`,
		...inputs.map((input) => `Input: ${input.path} (${input.committed ? "" : "NOT "}committed, SHA-256 ${input.sha256})`),
		...(notes ?? []),
		...(advice ?? []).map(({ text, command }) => [text, command && [" ", element("code", command)]]),
	];

	return element("details", element("summary", range.description ?? "details"),
		lines.filter(Boolean).map((line) => element("small", line)));
}

/**
 * @param {any[]} shown
 * @returns {HTMLElement}
 */
function drawRepositories(shown) {
	const words = { pass: "passed", fail: "failed", error: "could not be checked" };

	return drawTallies("Repository", shown.map((report) => {
		const filters = { repository: report.repository.path };
		const label = [filterLink(filters, filters.repository), " ",
			element(report.result === "pass" ? "b.passed" : "b.failed", words[report.result]),
			report.error && element("small", `${report.error.message}. ${report.error.hint}`), drawEvidence(report)];

		return { label, filters, tally: report.summary };
	}));
}

/**
 * @param {Person} person
 * @returns {HTMLElement}
 */
function drawPerson(person) {
	const SAMPLES = 3;
	const remediable = person.commands.reduce((sum, listed) => sum + listed.remediable, 0);
	const which = remediable === person.rows.length ? "all of these" : `the ${counted(remediable, "missing sign-off")}`;

	return element("article",
		element("h3", element("bdi", person.name || "(no name)"), " ", element("span.address", person.email)),
		element("p", filterLink({ person: person.key }, `${counted(person.errors, "error")}, ${counted(person.warnings, "warning")}`)),
		element("ul", person.rows.slice(0, SAMPLES).map((row) =>
			element("li", drawId(row.report, row.commit.id), " ", element(`span.${row.state}`, row.finding.rule), " ", titleOf(row))),
		person.rows.length > SAMPLES &&
			element("li", filterLink({ person: person.key }, `and ${number(person.rows.length - SAMPLES)} more`))),
		person.commands.map(({ path, command }) => {
			const code = element("code", command);
			const where = path ? `in a clone of ${path}` : "in a clone";

			return element("div.command", element("small", `To settle ${which}, they run this ${where} and propose the commit:`),
				code, copyButton(code, "the command"));
		}));
}

/**
 * Vector shapes keep their fills on paper, where backgrounds are dropped.
 * @param {Record<string, number>} tally
 * @param {number} most The number of commits that fills the width.
 * @returns {Element}
 */
function drawBar(tally, most) {
	const SVG = "http://www.w3.org/2000/svg";
	const bar = document.createElementNS(SVG, "svg");
	let before = 0;

	bar.setAttribute("aria-hidden", "true");
	for (const status of ["failed", "waived", "passed", "exempt"].filter((name) => tally[name])) {
		const rect = bar.appendChild(document.createElementNS(SVG, "rect"));
		const sizes = { x: `${(100 * before) / most}%`, width: `${(100 * tally[status]) / most}%`, height: "100%" };

		for (const [name, value] of Object.entries({ ...sizes, class: status })) rect.setAttribute(name, value);
		before += tally[status];
	}
	return bar;
}

/**
 * The chart is also its own table, so the two cannot disagree.
 * @param {(Tally & {until?: string})[]} shown
 * @returns {HTMLElement}
 */
function drawChart(shown) {
	const statuses = ["failed", "waived", "passed", "exempt"];
	const most = shown.reduce((highest, period) => Math.max(highest, period.commits), 1);

	return element("table.chart",
		element("thead", element("tr", element("th", "Period"), element("th.bars"), element("th.number", "commits"),
			statuses.map((status) => element("th.number", drawBar({ [status]: 1 }, 1), status)))),
		element("tbody", shown.map((period) => element("tr",
			element("td", period.commits ? filterLink({ period: period.name }, period.name) : period.name,
				period.until && ` to ${period.until}`),
			element("td.bars", drawBar(period, most)),
			["commits", ...statuses].map((name) => element("td.number", number(period[name])))))));
}
