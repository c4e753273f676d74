#pragma once

#include "views/reports/document.h"

namespace runboard {

/// How one kind of page takes the parts that differ between a browser and paper.
struct HtmlStyle
{
    /// A wider heatmap is cut into several.
    int mostHeatColumns = 0;
    /// The markup that stands for a chart, which takes the whole width or half of it.
    std::function<QString(const Document::Chart &, bool isWide)> chart;
};

/// Within the subset of HTML that QTextDocument knows.
QString htmlBody(const Document &document, const HtmlStyle &style);
/// The rules for that markup which both need.
QString htmlStyleSheet();

/// One file, with no script and no request to anywhere.
QByteArray htmlReport(const Document &document, const QFont &font);

} // namespace runboard
