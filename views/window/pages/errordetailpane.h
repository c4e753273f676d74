#pragma once

#include "models/domain/base/request.h"
#include "models/index/queries.h"
#include "views/widgets/controls/labels.h"
#include "views/widgets/lists/cellview.h"
#include "views/widgets/lists/logview.h"

#include "views/window/pages/handonmenu.h"
#include <QPushButton>

namespace runboard {

/// One error: what its jobs share, every time that it happened, and the excerpt of the chosen time.
class ErrorDetailPane : public QWidget
{
    Q_OBJECT

public:
    ErrorDetailPane(Queries &queries, HandOnMenu &handOn);

    void showError(const ErrorGroup &group, const std::vector<ScopePtr> &scopes, const ErrorChoice &choice);
    bool isLoading() const { return m_listing.isUnderway() || m_reading.isUnderway(); }

    /// Those of the chosen occurrence.
    void openLog();
    void openRun();

signals:
    void runRequested(runboard::ProjectId project, const runboard::Link &link);
    void logRequested(runboard::ProjectId project, const runboard::Link &link);

private:
    void loadOccurrences();
    void showOccurrences(ErrorDetail detail);
    const ErrorOccurrence *chosen() const;
    void showExcerpt();

    Queries &m_queries;
    HandOnMenu &m_handOn;
    ErrorGroup m_group;
    std::vector<ScopePtr> m_scopes;
    ErrorChoice m_choice;
    ErrorDetail m_detail;
    QString m_shownOccurrence;
    Request m_listing;
    Request m_reading;

    Label *m_title = (new Label({}, Tone::Plain, Label::Fit::Elide))->strong();
    Label *m_facts = new Label({}, Tone::Quiet, Label::Fit::Wrap);
    LogView *m_excerpt = new LogView;
    QPushButton *m_openLog;
    QPushButton *m_openRun;
    CellView *m_occurrences;
};

} // namespace runboard
