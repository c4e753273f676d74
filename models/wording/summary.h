#pragma once

#include <QString>

namespace runboard {

struct Summary
{
    QString headline;
    QString detail;

    QString text() const { return detail.isEmpty() ? headline : headline + u' ' + detail; }
};

} // namespace runboard
