#include "views/reports/pdfreport.h"

#include "views/drawing/chartpicture.h"
#include "views/drawing/theme.h"
#include "views/reports/htmlreport.h"
#include "views/reports/pagination.h"
#include <QAbstractTextDocumentLayout>
#include <QBuffer>
#include <QIODevice>
#include <QObject>
#include <QPageLayout>
#include <QPageSize>
#include <QPdfWriter>
#include <QSizeF>
#include <QTextBlock>
#include <QTextFormat>
#include <QTextObjectInterface>
#include <deque>
#include <utility>

namespace runboard {

namespace {

constexpr int footerHeight = 24;
constexpr int chartHeight = 210;

constexpr auto paperRules = uR"(
h1 { font-size: large; } h2 { font-size: large; margin-top: 18px; margin-bottom: 4px; } h3 { font-size: medium; }
p { margin-top: 4px; margin-bottom: 4px; }
.value { font-size: 19px; }
table.heat { font-size: 10px; margin-bottom: 6px; }
)";

/// Takes the place of Qt's handler of images, which would rasterise them.
class VectorImages : public QObject, public QTextObjectInterface
{
    Q_OBJECT
    Q_INTERFACES(QTextObjectInterface)

public:
    QString add(Picture picture)
    {
        m_pictures.push_back(std::move(picture));
        return u"<img src=\"%1\">"_s.arg(m_pictures.size() - 1);
    }

    QSizeF intrinsicSize(QTextDocument *, int, const QTextFormat &format) override { return pictureOf(format).size; }

    void drawObject(QPainter *painter, const QRectF &rect, QTextDocument *, int, const QTextFormat &format) override
    {
        painter->save();
        painter->translate(rect.topLeft());
        pictureOf(format).paint(*painter);
        painter->restore();
    }

private:
    const Picture &pictureOf(const QTextFormat &format) const
    {
        return m_pictures.at(format.toImageFormat().name().toUInt());
    }

    std::vector<Picture> m_pictures;
};

/// The blocks from one main heading to the next, which begin a page.
struct PaperPart
{
    size_t first = 0;
    size_t end = 0;
    QTextDocument text;
    std::vector<PageSlice> pages;
};

std::deque<PaperPart> paperPartsOf(const Document &document)
{
    std::deque<PaperPart> parts;
    for (size_t place = 0; place < document.blocks.size(); ++place) {
        const auto *heading = std::get_if<block::Heading>(&document.blocks[place]);
        if (parts.empty() || (heading && heading->level == 1))
            parts.emplace_back().first = place;
        parts.back().end = place + 1;
    }
    return parts;
}

/// By `headingId()`.
QHash<QString, int> pagesOfHeadings(const std::deque<PaperPart> &parts)
{
    QHash<QString, int> pages;
    for (int before = 0; const PaperPart &part : parts) {
        for (QTextBlock block = part.text.begin(); block.isValid(); block = block.next()) {
            if (block.blockFormat().headingLevel() == 0 || block.begin().atEnd())
                continue;
            const double top = part.text.documentLayout()->blockBoundingRect(block).top();
            const auto page = std::ranges::upper_bound(part.pages, top, {}, &PageSlice::bottom);
            pages.insert(block.begin().fragment().charFormat().anchorNames().value(0),
                         before + 1 + int(page - part.pages.begin()));
        }
        before += int(part.pages.size());
    }
    return pages;
}

void paintStrip(QPainter &painter, const QTextDocument &text, double top, double bottom, double at)
{
    if (bottom <= top)
        return;
    QAbstractTextDocumentLayout::PaintContext context;
    // Without the edges, so that the text of the neighbouring rows is not in the page, unseen.
    context.clip = QRectF(0, top + 1, text.textWidth(), bottom - top - 2);
    context.palette = Theme::light().palette();
    painter.save();
    painter.translate(0, at - top);
    painter.setClipRect(QRectF(0, top, text.textWidth(), bottom - top));
    text.documentLayout()->draw(&painter, context);
    painter.restore();
}

} // namespace

QByteArray pdfReport(const Document &document, const QFont &font)
{
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter writer(&buffer);
    writer.setTitle(printable(document.title));
    writer.setCreator(u"Runboard"_s);
    writer.setResolution(96);
    writer.setPageLayout({QPageSize(QPageSize::A4), QPageLayout::Portrait, {14, 14, 14, 10}, QPageLayout::Millimeter});
    const QSizeF page(writer.width(), writer.height() - footerHeight);

    VectorImages images;
    QHash<QString, int> headingPages;
    const auto chart = [&](const block::Chart &each, bool isWide) {
        return images.add(chartPicture(printable(each.title), each.data,
                                       {writer.width() / (isWide ? 1 : 2) - 10, chartHeight}, font));
    };
    const HtmlStyle style{8, chart, [&](size_t block) { return headingPages.value(headingId(block)); }};
    QFont body = font;
    body.setPointSizeF(8.5);
    body.setHintingPreference(QFont::PreferNoHinting);
    const auto layOut = [&](PaperPart &part) {
        QString html;
        for (size_t place = part.first; place < part.end; ++place)
            html += htmlOfBlock(document, place, style);
        QTextDocument &text = part.text;
        text.documentLayout()->setPaintDevice(&writer);
        text.documentLayout()->registerHandler(QTextFormat::ImageObject, &images);
        text.setDefaultFont(body);
        text.setUseDesignMetrics(true);
        text.setDocumentMargin(0);
        text.setDefaultStyleSheet(htmlStyleSheet() + QStringView(paperRules).toString());
        text.setTextWidth(page.width());
        text.setHtml(html);
        part.pages = paginate(text, page.height());
    };
    std::deque<PaperPart> parts = paperPartsOf(document);
    std::ranges::for_each(parts, layOut);
    // The table of contents is in the first part, and its numbers may make that a page longer.
    for (size_t before = 0;
         parts.size() > 1 && std::exchange(before, parts.front().pages.size()) < parts.front().pages.size();) {
        headingPages = pagesOfHeadings(parts);
        layOut(parts.front());
    }

    size_t pages = 0;
    for (const PaperPart &part : parts)
        pages += part.pages.size();
    QPainter painter(&writer);
    const QRectF footer(0, page.height(), page.width(), footerHeight);
    for (int number = 0; const PaperPart &part : parts) {
        for (const PageSlice &slice : part.pages) {
            if (number++ > 0)
                writer.newPage();
            paintStrip(painter, part.text, slice.headerTop, slice.headerBottom, 0);
            paintStrip(painter, part.text, slice.top, slice.bottom, slice.headerBottom - slice.headerTop);
            painter.setFont(pictureFont(font, 10));
            painter.setPen(Theme::light()[Tone::Quiet].text);
            painter.drawText(footer, Qt::AlignBottom, shortened(printable(document.title), 100));
            painter.drawText(footer, Qt::AlignBottom | Qt::AlignRight, Tr::tr("Page %1 of %2").arg(number).arg(pages));
        }
    }
    painter.end();
    return buffer.data();
}

} // namespace runboard

#include "pdfreport.moc"
