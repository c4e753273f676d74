#pragma once

#include <QString>

namespace runboard {

/// A matrix value that is to be replaced.
struct MatrixChange
{
    /// "os", or "config.os".
    QString key;
    QString from;
    QString to;
};

enum class MatrixUse : quint8 {
    /// The text does not read the value, or only compares it, with the same result before and after.
    Unaffected,
    /// The value becomes part of the text.
    Inserted,
    /// A comparison changes its result, or it cannot be told what happens.
    Affected,
};

/// What the change does to a value of a workflow. A condition is an expression without "${{ }}" too.
MatrixUse matrixUseIn(const QString &text, bool isCondition, const MatrixChange &change);

} // namespace runboard
