#include "views/widgets/panels/jobpanel.h"

#include "models/domain/base/text.h"
#include "models/items/cell.h"
#include "models/wording/runtext.h"
#include "views/widgets/controls/controls.h"
#include "views/widgets/controls/layouts.h"

namespace runboard {
namespace {

QString circumstancesOf(const ExplainedRun &run, const Execution &job, const PassCounts &history)
{
    QStringList circumstances;
    if (job.queueTime)
        circumstances.append(Tr::tr("Queued %1").arg(durationText(*job.queueTime)));
    if (!job.job.labels.isEmpty())
        circumstances.append(printable(job.job.labels));
    if (!job.job.runner.isEmpty())
        circumstances.append(Tr::tr("on %1").arg(printable(job.job.runner)));
    if (run.run.attempt > 1)
        circumstances.append(Tr::tr("attempt %1").arg(job.job.attempt));
    if (const PassCount results = history.value(JobRef{&run, &job}.key()); results.decided > 1)
        circumstances.append(Tr::tr("passed %1 of %Ln runs", nullptr, results.decided).arg(numberText(results.passed)));

    return dotted(circumstances);
}

QString jobFacts(const ExplainedRun &run, const Execution &job)
{
    QStringList lines{jobSentence(job)};
    const auto retry = std::ranges::find_if(run.executions, [&](const Execution &each) {
        return each.passedOnRetry && each.job.attempt > job.job.attempt && each.key() == job.key();
    });
    if (isFailure(job.outcome) && retry != run.executions.end())
        lines.append(Tr::tr("A flake: it passed in attempt %1.").arg(retry->job.attempt));
    if (const auto &stop = job.cancellation) {
        const QString cause = stopSentence(run, job);
        lines.append(stop->inferred ? Tr::tr("%1 (inferred from the other jobs)").arg(cause) : cause);
    }
    lines.removeAll(QString());
    return lines.join(u'\n');
}

QString afterword(const ExplainedRun &run, const Execution &job)
{
    if (job.job.lacksAnnotations() && !job.error())
        return missingParts(run);
    if (job.hasUnreadLog() && !job.error())
        return Tr::tr("Its log has not been read yet.");
    if (job.messages.empty() && !job.error())
        return job.job.isOver() ? Tr::tr("No annotations.") : QString();
    const JobError *error = job.error();
    if (!error || job.cancellation)
        return {};
    const auto others = std::ranges::count_if(run.jobsOf(job.lastAttempt), [&](const Execution *other) {
        return other != &job && other->error() && other->error()->key == error->key;
    });
    return others > 0 ? Tr::tr("The same error is in %n other jobs.", nullptr, int(others)) : QString();
}

} // namespace

JobPanel::JobPanel(Place place)
    : m_leave(linkButton(place == Place::RunPage ? Tr::tr("Close") : Tr::tr("Open run")))
    , m_browser(new QPushButton(Tr::tr("In browser")))
    , m_log(new QPushButton(Tr::tr("Open log")))
    , m_culprit(linkButton(Tr::tr("Show the job that failed")))
    , m_compare(linkButton(Tr::tr("What changed since it passed?")))
{
    setAccessibleName(Tr::tr("Job"));
    m_name->setObjectName(u"jobName"_s);
    setContent(column({row({m_badge, stretch, m_leave}, 0),
                       m_name,
                       m_facts,
                       m_culprit,
                       {m_messages, 1},
                       m_compare,
                       row({m_log, m_browser, stretch})},
                      6));
    m_log->setDefault(true);
    connect(m_log, &QPushButton::clicked, this, [this] { emit logRequested(Link(m_link)); });
    connect(m_compare, &QPushButton::clicked, this, [this] { emit comparisonRequested(Link(m_link)); });
    connect(m_culprit, &QPushButton::clicked, this, [this] { emit jobRequested({m_link.run, m_culpritId}); });
    connect(m_browser, &QPushButton::clicked, this, [this] { openInBrowser(m_url); });
    connect(m_leave, &QPushButton::clicked, this, [this, place] {
        if (place == Place::RunPage)
            emit closed();
        else
            emit linkActivated(m_link);
    });
}

void JobPanel::setJob(const ExplainedRunPtr &run, const Execution &job, const PassCounts &history)
{
    m_link = JobRef{run.get(), &job}.link();
    m_url = job.job.url;
    m_culpritId = job.culprit;
    m_culprit->setVisible(job.culprit.has_value());
    m_log->setEnabled(job.job.hadRunner);
    m_compare->setVisible(job.job.hadRunner && isFailure(job.outcome));
    m_browser->setVisible(isWebAddress(m_url));
    m_badge->setBadge(markOf(job), outcomeText(job.outcome));
    m_name->setText(printable(job.shortLabel()));
    m_name->setToolTip(plainToolTip(job.label().simplified()));
    m_facts->setText(jobFacts(*run, job));
    m_said = job.errorsThenMessages();
    m_afterword = sentences({afterword(*run, job), circumstancesOf(*run, job, history)});
    setErrorHistory({});
}

void JobPanel::addFact(const QString &text)
{
    m_facts->setText(m_facts->text() + u'\n' + printable(text));
}

void JobPanel::setErrorHistory(const QString &text)
{
    m_messages->setMessages(m_said, sentences({text, m_afterword}));
}

} // namespace runboard
