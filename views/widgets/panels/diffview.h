#pragma once

#include "models/formats/coverage/comparison.h"
#include <QEvent>
#include <QPlainTextEdit>

namespace runboard {

/// A diff whose lines say in a word, and by their colour, whether they are covered.
class DiffView : public QPlainTextEdit
{
public:
    DiffView();

    /// `path` is a file, or a folder with its last slash; empty for all.
    void showFiles(const ComparisonPtr &comparison, const QString &path);

protected:
    void changeEvent(QEvent *event) override;

private:
    void rebuild();

    ComparisonPtr m_comparison;
    QString m_path;
};

} // namespace runboard
