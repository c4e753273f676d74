#pragma once

#include "models/topics/output/document.h"
#include <QFont>

namespace runboard {

/// How one kind of page takes the parts that differ between a browser and paper.
struct HtmlStyle
{
    /// A wider heatmap is cut into several.
    int mostHeatColumns = 0;
    /// The markup that stands for a chart, which takes the whole width or half of it.
    std::function<QString(const block::Chart &, bool isWide)> chart;
    /// The number of the page that a heading is on, by its place among the blocks. Null where there are no pages.
    std::function<int(size_t block)> pageOf;
};

/// Within the subset of HTML that QTextDocument knows.
QString htmlOfBlock(const Document &document, size_t place, const HtmlStyle &style);
/// The anchor of the heading with this place among the blocks.
QString headingId(size_t block);
/// The rules for that markup which both need.
QString htmlStyleSheet();

/// One file, with no script and no request to anywhere.
QByteArray htmlReport(const Document &document, const QFont &font);

} // namespace runboard
