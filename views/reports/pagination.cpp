#include "views/reports/pagination.h"

#include <QAbstractTextDocumentLayout>
#include <QTextBlock>
#include <QTextFrame>
#include <QTextTable>
#include <QTextTableCell>
#include <algorithm>
#include <utility>

namespace runboard {

namespace {

/// The places where a page may begin, from the top down, with no bottoms yet.
class CutFinder
{
public:
    CutFinder(QTextDocument &text, double pageHeight)
        : m_layout(*text.documentLayout())
        , m_pageHeight(pageHeight)
    {
        addFrame(*text.rootFrame());
    }

    std::vector<PageSlice> cuts;

private:
    void addFrame(const QTextFrame &frame)
    {
        for (auto part = frame.begin(); !part.atEnd(); ++part) {
            if (auto *table = qobject_cast<QTextTable *>(part.currentFrame()))
                addTable(*table);
            else if (part.currentFrame())
                addFrame(*part.currentFrame());
            else
                addBlock(part.currentBlock());
        }
    }

    void addBlock(const QTextBlock &block)
    {
        if (block.text().isEmpty())
            return;
        const bool isHeading = block.blockFormat().headingLevel() > 0;
        // A heading also keeps the sentence under it with what that introduces.
        if (m_boundBlocks == 0 || (isHeading && m_boundBlocks == 1))
            cuts.push_back({m_layout.blockBoundingRect(block).top()});
        m_boundBlocks = isHeading ? 2 : std::max(0, m_boundBlocks - 1);
    }

    void addTable(QTextTable &table)
    {
        const QRectF whole = m_layout.frameBoundingRect(&table);
        if (std::exchange(m_boundBlocks, 0) == 0)
            cuts.push_back({whole.top()});
        if (!table.format().borderCollapse() && whole.height() < m_pageHeight * 0.8)
            return;

        const auto topOf = [&](int row) {
            double top = whole.bottom();
            for (int column = 0; column < table.columns(); ++column) {
                const QTextTableCell cell = table.cellAt(row, column);
                top = std::min(top,
                               m_layout.blockBoundingRect(cell.firstCursorPosition().block()).top()
                                   - cell.format().toTableCellFormat().topPadding());
            }
            return top;
        };
        const int headerRows = table.format().headerRowCount();
        for (int row = headerRows + 1; row < table.rows(); ++row)
            cuts.push_back({topOf(row), 0, whole.top(), headerRows > 0 ? topOf(headerRows) : whole.top()});
    }

    QAbstractTextDocumentLayout &m_layout;
    double m_pageHeight;
    /// How many of the next parts must stay with the heading before them.
    int m_boundBlocks = 0;
};

} // namespace

std::vector<PageSlice> paginate(QTextDocument &text, double pageHeight)
{
    const double end = text.size().height();
    const std::vector<PageSlice> cuts = CutFinder(text, pageHeight).cuts;
    std::vector<PageSlice> pages;
    for (PageSlice page; page.top < end;) {
        const double limit = page.top + pageHeight - (page.headerBottom - page.headerTop);
        PageSlice next{limit};
        if (const auto beyond = std::ranges::upper_bound(cuts, limit, {}, &PageSlice::top);
            limit < end && beyond != cuts.begin() && std::prev(beyond)->top > page.top)
            next = *std::prev(beyond);
        page.bottom = next.top;
        pages.push_back(std::exchange(page, next));
    }
    return pages;
}

} // namespace runboard
