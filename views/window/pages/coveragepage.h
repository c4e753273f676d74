#pragma once

#include "models/session/session.h"
#include "views/widgets/charts/trendchart.h"
#include "views/widgets/controls/controls.h"
#include "views/widgets/panels/coverageview.h"
#include "views/window/pages/page.h"

namespace runboard {

/// The default branch's trend, and the comparison of a pull request or of any two commits.
class CoveragePage : public Page
{

public:
    explicit CoveragePage(Session &session);

    std::optional<qint64> pullOnShow() const override { return effectiveChoice().pull; }
    /// Its key is the number of a pull request, or "base..head".
    void goTo(const Place &place) override;

private:
    void reload() override;
    void leaveProject() override;
    void choosePull(qint64 number);
    void chooseCommits(const QString &base, const QString &head);
    void chooseSources();
    void showChoices(CoverageChoices choices);
    /// Absent unless it is among the choices.
    std::optional<CoverageDiff> diffOf(std::optional<qint64> pull) const;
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

    Session &m_session;
    CoverageChoices m_choices;
    Choice m_choice;
    /// Sums up the comparison on show, so that a poll does not load it again.
    QStringList m_loaded;
    Request m_lines;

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
