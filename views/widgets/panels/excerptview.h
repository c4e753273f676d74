#pragma once

#include "models/topics/output/document.h"
#include <QEvent>
#include <QTextEdit>

namespace runboard {

/// A few lines of a log, as tall as they need, with those of the error set off. They can be selected.
class ExcerptView : public QTextEdit
{
public:
    ExcerptView();

    void setExcerpt(const block::Excerpt &excerpt);

protected:
    void changeEvent(QEvent *event) override;

private:
    void rebuild();

    block::Excerpt m_excerpt;
};

} // namespace runboard
