#include "views/window/pages/run/jobpanel.h"

#include "models/items/roles.h"
#include "models/topics/jobs/runtext.h"
#include "models/topics/problems/errortext.h"
#include "models/topics/problems/findingtext.h"
#include "views/widgets/controls/layouts.h"
#include <utility>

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

JobPanel::JobPanel(Queries &queries, bool offersTheRun)
    : m_queries(queries)
{
    setAccessibleName(Tr::tr("Job"));
    m_name->setObjectName(u"jobName"_s);
    QPushButton *open = linkButton(Tr::tr("Open run"));
    QPushButton *close = linkButton(Tr::tr("Close"));
    setContent(column({row({m_badge, stretch, open, close}, 0),
                       m_name,
                       m_facts,
                       m_culprit,
                       {m_messages, 1},
                       column({m_problem, m_compare}, 0),
                       row({m_log, m_browser, stretch})},
                      6));
    open->setVisible(offersTheRun);
    m_log->setDefault(true);

    for (const auto &[button, view] : {std::pair(open, Place::RunView::Summary),
                                       {m_log, Place::RunView::Log},
                                       {m_compare, Place::RunView::Comparison}})
        connect(button, &QPushButton::clicked, this,
                [this, shown = view] { emit placeRequested(Place::ofRun(m_link, shown)); });
    connect(m_problem, &QPushButton::clicked, this, [this] { emit placeRequested(Place::ofError(m_errorKey)); });
    connect(m_culprit, &QPushButton::clicked, this, [this] { emit jobRequested({m_link.run, m_culpritId}); });
    connect(m_browser, &QPushButton::clicked, this, [this] { openInBrowser(m_url); });
    connect(close, &QPushButton::clicked, this, &JobPanel::closed);
}

void JobPanel::setJob(const Scope &scope, const ExplainedRunPtr &run, const Execution &job, const PassCounts &history)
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
    const Finding *breakage = scope.judged().breakageOf(run->run.id, job.job.name);
    m_facts->setText(jobFacts(*run, job)
                     + (breakage && breakage->confirmed ? u'\n' + printable(sinceText(*breakage)) : QString()));
    m_said = job.errorsThenMessages();
    m_afterword = sentences({afterword(*run, job), circumstancesOf(*run, job, history)});

    const QString key = job.error() && isFailure(job.outcome) ? job.error()->key : QString();
    if (std::exchange(m_errorKey, key) != key)
        m_errorHistory.clear();
    m_problem->setVisible(!key.isEmpty());
    showMessages();
    if (key.isEmpty())
        return m_asking.cancel();
    m_asking.start(m_queries.ask(&Index::errorHistory, scope.project().id, key),
                   [this](const Result<ErrorHistory> &seen) {
                       m_errorHistory = seen ? Tr::tr("This error: %1.").arg(historyText(*seen)) : QString();
                       showMessages();
                   });
}

void JobPanel::showMessages()
{
    m_messages->setMessages(m_said, sentences({m_errorHistory, m_afterword}));
}

} // namespace runboard
