#pragma once

#include "models/analysis/board.h"
#include "views/widgets/card.h"
#include "views/widgets/cellview.h"
#include "views/widgets/labels.h"

namespace runboard {

/// The Overview's deployments and outside checks, and its pull requests where there are no runs to show.
class ForgeCards : public QWidget
{
    Q_OBJECT

public:
    ForgeCards();

    /// Null hides them.
    void showBoard(const BoardPtr &board);

signals:
    void pullRequested(qint64 number);

private:
    CellView *m_pulls;
    CellView *m_checks;
    CellView *m_deployments;
    Label *m_checksTitle = (new Label({}, Tone::Plain, Label::Fit::Elide))->strong();
};

} // namespace runboard
