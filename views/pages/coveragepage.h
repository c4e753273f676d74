#pragma once

#include "models/workspace/workspace.h"
#include "views/pages/page.h"
#include "views/widgets/controls.h"
#include "views/widgets/coverageview.h"
#include "views/widgets/trendchart.h"

namespace runboard {

/// The default branch's trend, and the comparison of a pull request or of any two commits.
class CoveragePage : public Page
{
    Q_OBJECT

public:
    explicit CoveragePage(Workspace &workspace);

    void showBoard(const BoardPtr &board) override;
    bool showsWithoutRuns(const Board &board) const override { return board.project().marks.syncedAt.has_value(); }
    std::optional<qint64> pullOnShow() const override { return effectiveChoice().pull; }
    void choosePull(qint64 number);
    void chooseCommits(const QString &base, const QString &head);

signals:
    void filesRequested();
    void sourcesRequested();

private:
    /// A pull request, or else two commits. With neither, the latest that there is.
    struct Choice
    {
        std::optional<qint64> pull;
        QString base;
        QString head;
    };

    Choice effectiveChoice() const;
    Choice choiceAtPoint(size_t point) const;
    const CommitCoverage *measured(const QString &commit, std::optional<CoverageSource> source = {}) const;
    void showChoosers(const Choice &choice);
    void refresh();
    void loadLines(const CoverageDiff &totals, std::optional<qint64> pull);
    Placeholder::State emptyState();

    Workspace &m_workspace;
    BoardPtr m_board;
    Choice m_choice;
    /// Sums up the comparison on show, so that a poll does not load it again.
    QStringList m_loaded;
    LatestOnly m_latest;

    Chooser *m_subject;
    Chooser *m_base;
    Chooser *m_head;
    TrendChart *m_chart;
    CoverageView *m_view;
    Label *m_notes = new Label({}, Tone::Warning, Label::Fit::Wrap);
    Placeholder *m_placeholder = new Placeholder;
    QStackedWidget *m_stack = new QStackedWidget;
};

} // namespace runboard
