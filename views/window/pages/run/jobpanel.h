#pragma once

#include "models/domain/base/request.h"
#include "models/index/queries.h"
#include "models/topics/output/place.h"
#include "views/widgets/controls/card.h"
#include "views/widgets/controls/controls.h"
#include "views/widgets/controls/labels.h"
#include "views/widgets/panels/messagelist.h"

namespace runboard {

/// One job: how it ended, what it said, whether its error has been seen before, and where to go from here.
class JobPanel : public Card
{
    Q_OBJECT

public:
    /// Outside its run's page, it offers to open that.
    JobPanel(Queries &queries, bool offersTheRun);

    /// `history` is that of its workflow's jobs, as far as it is known.
    void setJob(const Scope &scope, const ExplainedRunPtr &run, const Execution &job, const PassCounts &history);

signals:
    void placeRequested(const runboard::Place &place);
    /// For the job whose failure stopped this one.
    void jobRequested(const runboard::Link &link);
    void closed();

private:
    void showMessages();

    Queries &m_queries;
    Link m_link;
    std::vector<MessagePtr> m_said;
    QString m_afterword;
    std::optional<JobId> m_culpritId;
    QString m_url;
    /// The key of its error, and how often that has been seen. A refresh does not blank that.
    QString m_errorKey;
    QString m_errorHistory;
    Request m_asking;
    Badge *m_badge = new Badge;
    Label *m_name = (new Label({}, Tone::Plain, Label::Fit::Wrap))->strong();
    Label *m_facts = new Label({}, Tone::Quiet, Label::Fit::Wrap);
    MessageList *m_messages = new MessageList;
    QPushButton *m_browser = new QPushButton(Tr::tr("In browser"));
    QPushButton *m_log = new QPushButton(Tr::tr("Open log"));
    QPushButton *m_culprit = linkButton(Tr::tr("Show the job that failed"));
    QPushButton *m_problem = linkButton(Tr::tr("Show the problem"));
    QPushButton *m_compare = linkButton(Tr::tr("What changed since it passed?"));
};

} // namespace runboard
