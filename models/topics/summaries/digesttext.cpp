#include "models/topics/summaries/digesttext.h"

#include "models/analysis/findings/findings.h"
#include "models/topics/jobs/grouptext.h"
#include "models/topics/output/answer.h"
#include "models/topics/problems/findings.h"
#include "models/topics/problems/findingtext.h"
#include "models/topics/projects/knowntext.h"
#include "models/topics/trends/costtext.h"

namespace runboard {

namespace {

using DigestEntry = PeriodDigest::Entry;

/// What the digest takes from one project.
struct DigestFacts
{
    ScopePtr scope;
    std::vector<ListedFinding> findings;
    std::optional<PeriodComparison> comparison;
    Spend spend;
    /// In the period before, if there is a `comparison`.
    Spend earlierSpend;
};

Result<DigestFacts> digestFactsOf(Index &index, const ScopePtr &scope)
{
    DigestFacts facts{scope};
    return linkedFindings(index, scope)
        .and_then([&](std::vector<ListedFinding> findings) {
            facts.findings = std::move(findings);
            return index.comparison(scope);
        })
        .and_then([&](const std::optional<PeriodComparison> &comparison) {
            facts.comparison = comparison;
            return index.spend(scope, scope->range);
        })
        .and_then([&](const Spend &spend) {
            facts.spend = spend;
            return facts.comparison ? index.spend(scope, facts.comparison->earlierRange) : Spend();
        })
        .map([&](const Spend &earlier) {
            facts.earlierSpend = earlier;
            return std::move(facts);
        });
}

QString changeText(Seconds now, Seconds before)
{
    const double change = double((now - before).count()) / double(before.count());
    return std::abs(change) < 0.02
        ? Tr::tr("as much as in the period before")
        : (change > 0 ? Tr::tr("%1 more than in the period before") : Tr::tr("%1 less than in the period before"))
              .arg(percentText(std::abs(change)));
}

/// A period is compared only with one that is wholly stored.
bool hasPeriodBefore(const DigestFacts &report)
{
    return report.comparison && !report.comparison->storedFrom && report.comparison->hasAllJobs;
}

Summary spendText(const Spend &now, const std::optional<Spend> &before)
{
    const bool compares = before && before->usage.runnerTime > 0s;
    QString time = Tr::tr("%1 of runner time").arg(runnerTimeText(now.usage.runnerTime));
    QString money = now.isPriced() ? Tr::tr("An estimated %1 at list price").arg(moneyText(now)) : QString();
    if (now.isPriced() && now.unpricedTime > 0s)
        money = Tr::tr("%1 for the %2 that have a price")
                    .arg(money, runnerTimeText(now.usage.runnerTime - now.unpricedTime));
    if (compares) {
        time = Tr::tr("%1, %2").arg(time, changeText(now.usage.runnerTime, before->usage.runnerTime));
        if (now.isPriced() && before->isPriced())
            money = Tr::tr("%1, was %2").arg(money, moneyText(*before));
    }
    return {time, money};
}

class DigestWriter
{
public:
    explicit DigestWriter(std::span<const DigestFacts> reports)
        : m_reports(reports)
        , m_now(reports.front().scope->now)
        , m_since(reports.front().scope->filter.since)
    {
        for (const DigestFacts &report : reports) {
            for (const ListedFinding &finding : report.findings)
                m_findings.emplace_back(&finding, &report);
        }
        std::ranges::stable_sort(m_findings, [this](const Found &left, const Found &right) {
            return ranksBefore(*left.first, *right.first, m_now);
        });
    }

    PeriodDigest write() &&
    {
        using Kind = Finding::Kind;
        const QString to = dateText(toLocal(m_now - 1s).date());
        m_digest.title = m_since ? Tr::tr("CI from %1 to %2").arg(dateText(toLocal(*m_since).date()), to)
                                 : Tr::tr("CI until %1").arg(to);
        writeState();
        writeFindings(Tr::tr("Broke, and still red"), 5,
                      [this](const Finding &each) { return each.kind() == Kind::Broken && each.when >= m_since; });
        writeFindings(Tr::tr("Red from before"), 3,
                      [this](const Finding &each) { return each.kind() == Kind::Broken && each.when < m_since; });
        writeFindings(Tr::tr("Outages"), 3, [](const Finding &each) { return each.kind() == Kind::Outage; });
        writeFindings(Tr::tr("Fixed"), 3, [](const Finding &each) { return each.kind() == Kind::Fixed; });
        writeFindings(Tr::tr("Worst flakes"), 3, [](const Finding &each) {
            return each.kind() == Kind::Runner || (each.kind() == Kind::Flaky && each.confirmed);
        });
        writeFindings(Tr::tr("Did not run, or became slower"), 2, [this](const Finding &each) {
            return each.kind() == Kind::DidNotRun || (each.kind() == Kind::Slower && each.when >= m_since);
        });
        writeSpend();
        writeDeadlines();
        return std::move(m_digest);
    }

private:
    using Found = std::pair<const ListedFinding *, const DigestFacts *>;

    QString ofProject(const DigestFacts &report, const QString &text) const
    {
        return printable(m_reports.size() > 1 ? Tr::tr("%1: %2").arg(report.scope->project().name, text) : text);
    }

    void addSection(const QString &title, std::vector<DigestEntry> entries, size_t most)
    {
        const size_t omitted = entries.size() - std::min(entries.size(), most);
        entries.resize(entries.size() - omitted);
        if (!entries.empty())
            m_digest.sections.push_back(
                {title, std::move(entries),
                 omitted > 0 ? Tr::tr("And %1 more.").arg(numberText(qint64(omitted))) : QString()});
    }

    void writeState()
    {
        std::map<Outcome, QStringList> names;
        for (const DigestFacts &report : m_reports)
            names[report.scope->judged().health(m_now).outcome()].append(report.scope->project().name);
        const auto say = [&](Outcome outcome, const QString &sentence) {
            return names[outcome].isEmpty() ? QString() : sentence.arg(listOf(names[outcome], 5));
        };
        QStringList parts{say(Outcome::Failed, Tr::tr("Red: %1.")), say(Outcome::Unknown, Tr::tr("Not known: %1.")),
                          say(Outcome::Passed, Tr::tr("Passing: %1."))};
        parts.removeAll(QString());
        m_digest.state = {printable(parts.first()), printable(sentences(parts.mid(1)))};
    }

    void writeFindings(const QString &title, size_t most, const std::function<bool(const Finding &)> &belongs)
    {
        std::vector<DigestEntry> entries;
        for (const auto &[finding, report] : m_findings) {
            if (!belongs(*finding))
                continue;
            const Summary words = findingText(*finding);
            const QString detail = finding->kind() != Finding::Kind::Broken
                ? shortened(words.detail, 130)
                : dotted({finding->confirmed ? QString() : findingKindText(*finding), sinceText(*finding),
                          knownText(finding->known)});
            entries.push_back(
                {{ofProject(*report, shortened(words.headline, 140)), printable(detail)}, finding->links});
        }
        addSection(title, std::move(entries), most);
    }

    void writeSpend()
    {
        std::vector<const DigestFacts *> busy;
        Spend now;
        std::optional<Spend> before = Spend();
        for (const DigestFacts &report : m_reports) {
            if (report.spend.usage.runnerTime == 0s)
                continue;
            busy.push_back(&report);
            now.add(report.spend);
            if (before && hasPeriodBefore(report))
                before->add(report.earlierSpend);
            else
                before.reset();
        }
        std::ranges::stable_sort(busy, std::greater(),
                                 [](const DigestFacts *report) { return report->spend.usage.runnerTime; });
        std::vector<DigestEntry> entries;
        if (const Summary all = spendText(now, before); busy.size() > 1)
            entries.push_back({{Tr::tr("In all: %1").arg(all.headline), all.detail}});
        for (const DigestFacts *report : busy) {
            const Summary own =
                spendText(report->spend, hasPeriodBefore(*report) ? std::optional(report->earlierSpend) : std::nullopt);
            const SpeedComparison *speed = report->comparison && !report->comparison->speeds.empty()
                ? &report->comparison->speeds.front()
                : nullptr;
            entries.push_back(
                {{ofProject(*report, own.headline),
                  printable(dotted(
                      {own.detail,
                       speed ? Tr::tr("%1 takes %2, was %3")
                                   .arg(speed->workflow, roughDurationText(speed->current),
                                        roughDurationText(speed->earlier))
                             : QString(),
                       hasPeriodBefore(*report) ? QString() : Tr::tr("the period before is stored only in part")}))}});
        }
        addSection(Tr::tr("Time and cost"), std::move(entries), 4);
    }

    void writeDeadlines()
    {
        struct Due
        {
            DeprecationFacts facts;
            std::vector<Deprecation> items;
            QStringList projects;
            bool isUrgent = false;
        };
        std::map<std::pair<QDate, QString>, Due> topics;
        for (const auto &[finding, report] : m_findings) {
            const auto *topic = std::get_if<DeprecatedTopic>(&finding->facts);
            if (!topic || !topic->items.front().facts.deadline)
                continue;
            const Deprecation &first = topic->items.front();
            Due &due = topics[{*first.facts.deadline, first.topic()}];
            due.facts = first.facts;
            due.isUrgent = finding->urgent;
            due.items.insert(due.items.end(), topic->items.begin(), topic->items.end());
            due.projects.append(report->scope->project().name);
        }
        // Among those that have passed or are near, the one that touches most jobs comes first.
        std::vector<std::pair<std::pair<QDate, QString>, Due>> ranked(topics.begin(), topics.end());
        std::ranges::stable_sort(
            ranked, {}, [](const auto &each) { return each.second.isUrgent ? -reachOf(each.second.items).jobs : 0; });
        std::vector<DigestEntry> entries;
        entries.reserve(ranked.size());
        for (const auto &[key, due] : ranked)
            entries.push_back(
                {{printable((key.first < toLocal(m_now).date() ? Tr::tr("%1 is past its date, %2")
                                                               : Tr::tr("%1 has until %2"))
                                .arg(key.second, deadlineText(due.facts))),
                  printable(Tr::tr("%Ln jobs in %1", nullptr, reachOf(due.items).jobs).arg(listOf(due.projects)))}});
        addSection(Tr::tr("Deadlines"), std::move(entries), 4);
    }

    std::span<const DigestFacts> m_reports;
    Time m_now;
    std::optional<Time> m_since;
    std::vector<Found> m_findings;
    PeriodDigest m_digest;
};

} // namespace

Result<PeriodDigest> PeriodDigest::of(Index &index, const std::vector<ScopePtr> &scopes)
{
    if (scopes.empty())
        return failure(Error::Kind::BadInput, Tr::tr("There are no projects to make a digest of."));
    return askEach(scopes, std::bind_front(digestFactsOf, std::ref(index)))
        .map([](const std::vector<DigestFacts> &facts) { return DigestWriter(facts).write(); });
}

Document PeriodDigest::document() const
{
    Document page{title};
    page.addHeading(title, 1);
    page.say(state);
    for (const auto &[heading, entries, rest] : sections) {
        page.addHeading(heading);
        for (const auto &[words, links] : entries)
            page.blocks.emplace_back(
                block::Paragraph{{words.detail.isEmpty() ? words.headline : words.headline + u'.', words.detail},
                                 Tone::Quiet,
                                 links,
                                 true});
        if (!rest.isEmpty())
            page.blocks.emplace_back(block::Paragraph{{{}, rest}, Tone::Quiet, {}, true});
    }
    return page;
}

} // namespace runboard
