#include "views/widgets/panels/blockviews.h"

#include "views/widgets/charts/heatmapview.h"
#include "views/widgets/charts/trendchart.h"
#include "views/widgets/controls/controls.h"
#include "views/widgets/controls/layouts.h"
#include "views/widgets/lists/timelineview.h"
#include "views/widgets/panels/excerptview.h"
#include <QSizePolicy>

namespace runboard {

namespace {

template <typename Kind>
class ViewOf : public BlockView
{
public:
    void setBlock(const Block &block) final { fill(std::get<Kind>(block)); }

protected:
    virtual void fill(const Kind &block) = 0;
};

class HeadingView : public ViewOf<block::Heading>
{
public:
    HeadingView() { setLayout(row({m_badge, {m_text, 1}})); }

private:
    void fill(const block::Heading &heading) override
    {
        m_badge->setVisible(heading.badge.has_value());
        if (heading.badge)
            m_badge->setBadge(heading.badge->mark, printable(heading.badge->text));
        m_text->setText(printable(heading.text));
    }

    Badge *m_badge = new Badge;
    Label *m_text = (new Label({}, Tone::Plain, Label::Fit::Wrap))->strong();
};

class LinkRow : public ViewOf<block::Actions>
{
public:
    LinkRow() { setLayout(column({new FoldingRow(m_first, m_rest, 0)})); }

    void fill(const block::Actions &actions) override
    {
        m_actions = actions;
        for (size_t place = m_buttons.size(); place < actions.size(); ++place) {
            QBoxLayout *half = place < 2 ? m_first : m_rest;
            half->insertWidget(half->count() - 1, m_buttons.emplace_back(linkButton({})));
            connect(m_buttons.back(), &QPushButton::clicked, this,
                    [this, place] { emit placeRequested(Place(m_actions.at(place).place)); });
        }
        for (size_t place = 0; place < m_buttons.size(); ++place) {
            m_buttons[place]->setVisible(place < actions.size());
            if (place < actions.size())
                m_buttons[place]->setText(withoutMnemonics(actions[place].text));
        }
    }

private:
    block::Actions m_actions;
    /// The links after the first two go below them in a narrow pane.
    QBoxLayout *m_first = row({stretch}, 0);
    QBoxLayout *m_rest = row({stretch}, 0);
    std::vector<QPushButton *> m_buttons;
};

class ParagraphView : public ViewOf<block::Paragraph>
{
public:
    ParagraphView()
    {
        setLayout(column({m_headline, m_detail, m_links}, 2));
        connect(m_links, &BlockView::placeRequested, this, &BlockView::placeRequested);
    }

private:
    void fill(const block::Paragraph &paragraph) override
    {
        for (const auto &[label, text] :
             {std::pair(m_headline, paragraph.words.headline), {m_detail, paragraph.words.detail}}) {
            label->setText(printable(text));
            label->setVisible(!text.isEmpty());
        }
        block::Actions links;
        for (const Anchor &link : paragraph.links) {
            if (!link.url.isEmpty())
                links.push_back({link.text, {.url = link.url}});
        }
        m_links->fill(links);
        m_links->setVisible(!links.empty());
    }

    Label *m_headline = (new Label({}, Tone::Plain, Label::Fit::Wrap))->strong();
    Label *m_detail = new Label({}, Tone::Quiet, Label::Fit::Wrap);
    LinkRow *m_links = new LinkRow;
};

class ExcerptBlockView : public ViewOf<block::Excerpt>
{
public:
    ExcerptBlockView() { setLayout(column({m_text})); }

private:
    void fill(const block::Excerpt &excerpt) override { m_text->setExcerpt(excerpt); }

    ExcerptView *m_text = new ExcerptView;
};

class FigureRow : public ViewOf<block::Figures>
{
public:
    FigureRow() { setLayout(row({})); }

private:
    void fill(const block::Figures &figures) override
    {
        qDeleteAll(findChildren<QWidget *>(Qt::FindDirectChildrenOnly));
        for (const block::Figure &figure : figures)
            layout()->addWidget(
                boxed(column({new Label(figure.title, Tone::Quiet), (new Label(figure.value))->strong(1.9),
                              new Label(figure.remark, Tone::Quiet)},
                             2)));
    }
};

class ChartColumn : public ViewOf<block::Charts>
{
public:
    ChartColumn() { setLayout(column({}, cardGap)); }

private:
    void fill(const block::Charts &charts) override
    {
        m_charts = charts;
        for (size_t place = m_views.size(); place < charts.size(); ++place) {
            TrendChart *view = m_views.emplace_back(new TrendChart(charts[place].title));
            view->setFixedHeight(fontMetrics().height() * 13);
            layout()->addWidget(view);
            connect(view, &TrendChart::pointClicked, this, [this, place](int point) {
                if (const std::vector<RunCriteria> &runs = m_charts.at(place).runs; !runs.empty())
                    emit placeRequested({.tab = Tab::Runs, .criteria = runs.at(size_t(point))});
            });
        }
        for (size_t place = 0; place < m_views.size(); ++place) {
            m_views[place]->setVisible(place < charts.size());
            if (place >= charts.size())
                continue;
            m_views[place]->setTitle(printable(charts[place].title));
            m_views[place]->setData(charts[place].data);
        }
    }

    block::Charts m_charts;
    std::vector<TrendChart *> m_views;
};

class HeatmapBlockView : public ViewOf<block::Heatmap>
{
public:
    explicit HeatmapBlockView(bool isHistory)
        : m_view(isHistory ? new HeatmapView(HeatmapView::Kind::History, Tr::tr("History of its jobs"))
                           : new HeatmapView(HeatmapView::Kind::Pivot, Tr::tr("Matrix of its jobs")))
    {
        m_view->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
        m_view->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        setLayout(column({m_view}));
        for (const auto signal : {&HeatmapView::clicked, &HeatmapView::activated}) {
            connect(m_view, signal, this, [this](const QModelIndex &index) {
                if (const QVariant link = index.data(LinkRole); link.isValid())
                    emit placeRequested(Place::ofRun(link.value<Link>()));
            });
        }
    }

private:
    void fill(const block::Heatmap &heatmap) override { m_view->setGrid(heatmap.grid); }

    HeatmapView *m_view;
};

class TimelineBlockView : public ViewOf<block::Timeline>
{
public:
    TimelineBlockView()
    {
        m_view->showAllRows();
        setLayout(column({m_view, m_note}, 2));
        connect(m_view, &TableView::placeRequested, this, &BlockView::placeRequested);
    }

private:
    void fill(const block::Timeline &timeline) override
    {
        m_view->setTimeline(timeline);
        m_note->setText(timeline.pathNote);
    }

    TimelineView *m_view = new TimelineView;
    Label *m_note = new Label({}, Tone::Quiet, Label::Fit::Wrap);
};

class TableBlockView : public ViewOf<Table>
{
public:
    TableBlockView()
    {
        m_view->showAllRows();
        setLayout(column({m_view, m_more}, 2));
        connect(m_view, &TableView::placeRequested, this, &BlockView::placeRequested);
        connect(m_more, &QPushButton::clicked, this, &BlockView::moreRequested);
    }

private:
    void fill(const Table &table) override
    {
        const auto needsATitle = [](const Table::Heading &heading) { return heading.fit != Fit::Badge; };
        m_view->setHeaderHidden(std::ranges::count_if(table.headings, needsATitle) <= 2);
        m_view->setAccessibleName(table.headings.at(table.firstWideColumn()).title);
        m_view->setTable(table);
        m_more->setText(Tr::tr("Show more of the other %1").arg(numberText(table.omitted)));
        m_more->setVisible(table.omitted > 0);
    }

    TableView *m_view = new TableView({}, CellDelegate::Notes::BelowText);
    QPushButton *m_more = linkButton({});
};

/// A window has its sidebar for that.
class ContentsView : public ViewOf<block::Contents>
{
    void fill(const block::Contents & /*contents*/) override {}
};

} // namespace

BlockView *BlockView::create(const Block &block)
{
    return std::visit<BlockView *>(
        Overloaded{
            [](const block::Heading &) { return new HeadingView; },
            [](const block::Paragraph &) { return new ParagraphView; },
            [](const block::Excerpt &) { return new ExcerptBlockView; },
            [](const block::Figures &) { return new FigureRow; },
            [](const block::Charts &) { return new ChartColumn; },
            [](const block::Heatmap &heatmap) { return new HeatmapBlockView(heatmap.isHistory); },
            [](const block::Timeline &) { return new TimelineBlockView; },
            [](const block::Actions &) { return new LinkRow; },
            [](const block::Contents &) { return new ContentsView; },
            [](const Table &) { return new TableBlockView; },
        },
        block);
}

} // namespace runboard
