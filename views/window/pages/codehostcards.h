#pragma once

#include "models/analysis/overview/overview.h"
#include "views/widgets/controls/labels.h"
#include "views/widgets/lists/cellview.h"

namespace runboard {

/// The Overview's deployments and outside checks, and its pull requests where there are no runs to show.
class CodeHostCards : public QWidget
{
    Q_OBJECT

public:
    CodeHostCards();

    void showOverview(const Overview &overview, Time now);

signals:
    void pullRequested(qint64 number);

private:
    CellView *m_pulls;
    CellView *m_checks;
    CellView *m_deployments;
    Label *m_checksTitle = (new Label({}, Tone::Plain, Label::Fit::Elide))->strong();
};

} // namespace runboard
