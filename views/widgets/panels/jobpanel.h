#pragma once

#include "models/analysis/history/jobstatistics.h"
#include "views/widgets/controls/card.h"
#include "views/widgets/controls/labels.h"
#include "views/widgets/panels/messagelist.h"

#include <QPushButton>

namespace runboard {

/// One job: how it ended, what it said, and where to go from here.
class JobPanel : public Card
{
    Q_OBJECT

public:
    /// On its run's own page it offers to close, and elsewhere to open that page.
    enum class Place { RunPage, Elsewhere };

    explicit JobPanel(Place place);

    /// It stays until another job is set.
    void addFact(const QString &text);

    /// `history` is that of its workflow's jobs, as far as it is known.
    void setJob(const ExplainedRunPtr &run, const Execution &job, const PassCounts &history);

protected:
    /// Whether its first error has been seen before.
    void setErrorHistory(const QString &text);

signals:
    void linkActivated(const runboard::Link &link);
    void logRequested(const runboard::Link &link);
    void comparisonRequested(const runboard::Link &link);
    /// For the job whose failure stopped this one.
    void jobRequested(const runboard::Link &link);
    void closed();

private:
    Link m_link;
    std::vector<MessagePtr> m_said;
    QString m_afterword;
    std::optional<JobId> m_culpritId;
    QString m_url;
    Badge *m_badge = new Badge;
    Label *m_name = (new Label({}, Tone::Plain, Label::Fit::Wrap))->strong();
    Label *m_facts = new Label({}, Tone::Quiet, Label::Fit::Wrap);
    MessageList *m_messages = new MessageList;
    QPushButton *m_leave;
    QPushButton *m_browser;
    QPushButton *m_log;
    QPushButton *m_culprit;
    QPushButton *m_compare;
};

} // namespace runboard
