#pragma once

#include "models/domain/base/text.h"
#include "models/session/accounts.h"
#include "models/session/servicerequests.h"
#include "views/widgets/controls/placeholder.h"
#include "views/widgets/controls/tabs.h"
#include "views/widgets/lists/cellview.h"
#include "views/window/pages/page.h"

#include <QCheckBox>
#include <QLineEdit>

namespace runboard {

/// Pull requests, and for the chosen one its checks, runs and deployments.
class PullsPage : public Page
{
    Q_OBJECT

public:
    PullsPage(Queries &queries, ServiceRequests &requests, const Accounts &accounts);

    bool showsWithoutRuns(const Scope &scope) const override { return scope.project().marks.syncedAt.has_value(); }
    QWidget *tools() const override { return m_tools; }
    void choosePull(qint64 number);
    std::optional<qint64> pullOnShow() const override;

signals:
    void coverageRequested(runboard::ProjectId project, qint64 pull);
    /// The user wants to add the project on another service that a check leads to.
    void projectOffered(const QUrl &page);

private:
    struct Listed
    {
        ScopePtr scope;
        PullSummary summary;
        /// Of its row.
        QString key;
    };

    void reload() override;
    void leaveProject() override;
    void showPulls(std::vector<PullList> lists);
    void explainEmptiness();
    QWidget *buildDetails();
    const Listed *chosen() const;
    void showChosen();
    void offerOtherService(const PullRequest &pull);
    void rerunFlakes();
    void fetchChecks(ProjectId project, const PullRequest &pull);

    ServiceRequests &m_requests;
    const Accounts &m_accounts;
    std::vector<Listed> m_pulls;
    bool m_hasMore = false;
    /// Of each project.
    size_t m_most = 0;
    /// Asked for, but not yet in the list.
    std::optional<qint64> m_awaited;
    /// The heads whose checks were asked for, so that a failure is not met again and again.
    QSet<QString> m_asked;

    QLineEdit *m_search;
    QCheckBox *m_mine = new QCheckBox(Tr::tr("Mine"));
    QWidget *m_tools = nullptr;
    QPushButton *m_rerun = nullptr;
    QAction *m_rerunAction = nullptr;
    QAction *m_coverageAction = nullptr;
    CellView *m_list;
    CellView *m_checks;
    CellView *m_runs;
    CellView *m_deployments;
    Tabs *m_tabs = new Tabs;
    Card *m_heading = new Card;
    SummaryLabel *m_summary = new SummaryLabel;
    Label *m_facts = new Label({}, Tone::Quiet, Label::Fit::Elide);
    Label *m_notes = new Label({}, Tone::Warning, Label::Fit::Wrap);
    QPushButton *m_coverage = nullptr;
    QPushButton *m_browser = nullptr;
    QPushButton *m_offer = nullptr;
    QUrl m_offered;
    QWidget *m_details = nullptr;
    Placeholder *m_placeholder = new Placeholder;
    QStackedWidget *m_stack = new QStackedWidget;
};

} // namespace runboard
