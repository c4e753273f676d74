#include "views/reports/pdfreport.h"

#include "models/domain/base/text.h"
#include "views/drawing/chartpicture.h"
#include "views/reports/htmlreport.h"

#include <QAbstractTextDocumentLayout>
#include <QBuffer>
#include <QPdfWriter>
#include <QTextBlock>
#include <QTextCursor>
#include <QTextDocument>
#include <deque>

namespace runboard {
namespace {

constexpr int footerHeight = 24;
/// A heading this near the foot of a page would be parted from what it heads.
constexpr int roomUnderHeading = 110;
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

void keepHeadingsWithTheirText(QTextDocument &text)
{
    const double pageHeight = text.pageSize().height();
    for (QTextBlock block = text.begin(); block.isValid(); block = block.next()) {
        if (block.blockFormat().headingLevel() == 0)
            continue;
        // A row of charts cannot be split, and follows within a sentence or two.
        bool headsChart = false;
        for (QTextBlock next = block.next(); next.isValid() && next.blockNumber() <= block.blockNumber() + 3;
             next = next.next())
            headsChart = headsChart || next.text().contains(QChar::ObjectReplacementCharacter);
        const double left = pageHeight - std::fmod(text.documentLayout()->blockBoundingRect(block).top(), pageHeight);
        if (left < roomUnderHeading + (headsChart ? chartHeight : 0)) {
            QTextBlockFormat format;
            format.setPageBreakPolicy(QTextFormat::PageBreak_AlwaysBefore);
            QTextCursor(block).mergeBlockFormat(format);
            // Laying out only what changed, Qt leaves the paragraphs between later tables where they were.
            text.markContentsDirty(0, text.characterCount());
        }
    }
}

/// One for each main heading. Each starts a page and is laid out by itself, as every page break has all of its text
/// laid out again.
std::vector<Document> chaptersOf(const Document &document)
{
    std::vector<Document> chapters(1);
    for (const Document::Block &block : document.blocks) {
        if (const auto *heading = std::get_if<Document::Heading>(&block);
            heading && heading->level == 1 && !chapters.back().blocks.empty())
            chapters.emplace_back();
        chapters.back().blocks.push_back(block);
    }
    return chapters;
}

void paintPage(QPainter &painter, const QTextDocument &text, int number)
{
    QAbstractTextDocumentLayout::PaintContext context;
    context.clip = QRectF({0, number * text.pageSize().height()}, text.pageSize());
    context.palette = Theme::light().palette();
    painter.save();
    painter.translate(0, -context.clip.top());
    painter.setClipRect(context.clip);
    text.documentLayout()->draw(&painter, context);
    painter.restore();
}

} // namespace

QByteArray pdfReport(const Document &document, const QFont &font)
{
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter writer(&buffer);
    writer.setTitle(document.title);
    writer.setCreator(u"Runboard"_s);
    writer.setResolution(96);
    writer.setPageLayout({QPageSize(QPageSize::A4), QPageLayout::Portrait, {14, 14, 14, 10}, QPageLayout::Millimeter});
    const QSizeF page(writer.width(), writer.height() - footerHeight);

    VectorImages images;
    const auto chart = [&](const Document::Chart &each, bool isWide) {
        return images.add(
            chartPicture(each.title, each.data, {writer.width() / (isWide ? 1 : 2) - 10, chartHeight}, font));
    };
    QFont body = font;
    body.setPointSizeF(8.5);
    body.setHintingPreference(QFont::PreferNoHinting);
    std::deque<QTextDocument> texts;
    int pages = 0;
    for (const Document &chapter : chaptersOf(document)) {
        QTextDocument &text = texts.emplace_back();
        text.documentLayout()->setPaintDevice(&writer);
        text.documentLayout()->registerHandler(QTextFormat::ImageObject, &images);
        text.setDefaultFont(body);
        text.setUseDesignMetrics(true);
        text.setDocumentMargin(0);
        text.setDefaultStyleSheet(htmlStyleSheet() + QStringView(paperRules).toString());
        text.setPageSize(page);
        text.setHtml(htmlBody(chapter, {8, chart}));
        keepHeadingsWithTheirText(text);
        pages += text.pageCount();
    }

    QPainter painter(&writer);
    const QRectF footer(0, page.height(), page.width(), footerHeight);
    for (int number = 0; const QTextDocument &text : texts) {
        for (int own = 0; own < text.pageCount(); ++own) {
            if (number++ > 0)
                writer.newPage();
            paintPage(painter, text, own);
            painter.setFont(pictureFont(font, 10));
            painter.setPen(Theme::light()[Tone::Quiet].text);
            painter.drawText(footer, Qt::AlignBottom, shortened(document.title, 100));
            painter.drawText(footer, Qt::AlignBottom | Qt::AlignRight, Tr::tr("Page %1 of %2").arg(number).arg(pages));
        }
    }
    painter.end();
    return buffer.data();
}

} // namespace runboard

#include "pdfreport.moc"
