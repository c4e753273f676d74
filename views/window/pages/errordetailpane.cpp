#include "views/window/pages/errordetailpane.h"

#include "models/domain/base/text.h"
#include "models/items/errortables.h"
#include "models/wording/errortext.h"
#include "views/widgets/controls/card.h"
#include "views/widgets/controls/layouts.h"
#include "views/widgets/lists/panes.h"

namespace runboard {

namespace {

constexpr size_t occurrencesAtFirst = 100;

} // namespace

ErrorDetailPane::ErrorDetailPane(Queries &queries, HandOnMenu &handOn)
    : m_queries(queries)
    , m_handOn(handOn)
    , m_openLog(new QPushButton(Tr::tr("Open log")))
    , m_openRun(new QPushButton(Tr::tr("Open run")))
    , m_occurrences(
          new CellView(tables::occurrenceColumns(), Tr::tr("Where it happened"), {0}, CellDelegate::Notes::BelowText))
{
    m_openLog->setDefault(true);
    m_excerpt->setAccessibleName(Tr::tr("Excerpt"));
    m_occurrences->setHeaderHidden(true);
    m_occurrences->setTextElideMode(Qt::ElideMiddle);
    for (QWidget *view : std::initializer_list<QWidget *>{m_excerpt, m_occurrences})
        view->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    auto *excerpt = new Card(
        column({m_title, m_facts, {m_excerpt, 1}, row({m_openLog, m_openRun, handOn.newButton(), stretch})}, 6));
    auto *places = new Card(column({(new Label(Tr::tr("Where it happened")))->strong(), {m_occurrences, 1}}, 4));
    setLayout(row({new Panes(Qt::Horizontal, u"detail panes"_s, {{excerpt, 3}, {places, 2}})}));
    m_occurrences->addRowAction(Tr::tr("Open log"), [this] { openLog(); });
    m_occurrences->addRowAction(Tr::tr("Open run"), [this] { openRun(); });

    connect(m_openLog, &QPushButton::clicked, this, &ErrorDetailPane::openLog);
    connect(m_openRun, &QPushButton::clicked, this, &ErrorDetailPane::openRun);
    connect(m_occurrences, &ItemTree::doubleClicked, this, &ErrorDetailPane::openRun);
    connect(m_occurrences->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            &ErrorDetailPane::showExcerpt);
    connect(m_occurrences, &ItemTree::endApproached, this, [this] {
        if (m_listing.isUnderway() || !m_detail.hasMore)
            return;
        m_choice.most *= 2;
        loadOccurrences();
    });
}

void ErrorDetailPane::openLog()
{
    if (const ErrorOccurrence *occurrence = chosen())
        emit logRequested(occurrence->project, occurrence->job.link());
}

void ErrorDetailPane::openRun()
{
    if (const ErrorOccurrence *occurrence = chosen())
        emit runRequested(occurrence->project, occurrence->job.link());
}

void ErrorDetailPane::showError(const ErrorGroup &group, const std::vector<ScopePtr> &scopes, const ErrorChoice &choice)
{
    const bool isAnother = group.example.key != m_group.example.key;
    m_choice = {choice.search, choice.allHistory, isAnother ? occurrencesAtFirst : m_choice.most};
    m_group = group;
    m_scopes = scopes;
    m_title->setText(group.example.headline());
    m_handOn.setSubject(scopes.front(), group);
    if (isAnother)
        showOccurrences({});
    loadOccurrences();
}

void ErrorDetailPane::loadOccurrences()
{
    m_listing.start(m_queries.ask(&Index::occurrences, m_scopes, m_group.example.key, m_choice),
                    [this](Result<ErrorDetail> detail) {
                        if (detail)
                            showOccurrences(std::move(*detail));
                        else
                            m_facts->setText(detail.error().message);
                    });
}

void ErrorDetailPane::showOccurrences(ErrorDetail detail)
{
    m_detail = std::move(detail);
    const auto retried = int(std::ranges::count(m_detail.occurrences, true, &ErrorOccurrence::wasRetried));
    m_facts->setText(sentences(
        {sharedText(m_group),
         retried > 0 && !m_detail.hasMore ? Tr::tr("%Ln passed on a re-run.", nullptr, retried) : QString(),
         m_group.history.count > m_group.seen.jobCount ? Tr::tr("In all history: %1.").arg(historyText(m_group.history))
                                                       : QString(),
         m_group.example.isGuess
             ? Tr::tr("No known error was found in this log, so this is the end of the failing step.")
             : QString()}));
    m_facts->setVisible(!m_facts->text().isEmpty());

    std::map<ProjectId, QString> names;
    for (const ScopePtr &scope : m_scopes.size() > 1 ? m_scopes : std::vector<ScopePtr>())
        names.emplace(scope->project().id, scope->project().name);
    m_occurrences->setEntries(tables::occurrenceEntries(m_detail, names, m_scopes.front()->now));
    if (!m_occurrences->currentIndex().isValid())
        m_occurrences->setCurrentIndex(m_occurrences->model()->index(0, 0));
    showExcerpt();
}

const ErrorOccurrence *ErrorDetailPane::chosen() const
{
    const auto found = std::ranges::find(m_detail.occurrences, m_occurrences->currentKey(), tables::occurrenceKey);
    return found == m_detail.occurrences.end() ? nullptr : &*found;
}

void ErrorDetailPane::showExcerpt()
{
    const ErrorOccurrence *occurrence = chosen();
    for (const ScopePtr &scope : m_scopes) {
        if (occurrence && scope->project().id == occurrence->project)
            m_handOn.setSubject(scope, m_group);
    }
    const QString shown =
        occurrence ? tables::occurrenceKey(*occurrence) + u'/' + QString::number(occurrence->excerpt) : QString();
    if (std::exchange(m_shownOccurrence, shown) == shown)
        return;
    m_reading.cancel();
    if (!occurrence)
        return m_excerpt->setLog(nullptr, {});
    m_reading.start(m_queries.ask(&Index::excerpt, occurrence->excerpt, occurrence->error),
                    [this](const Result<OpenedLog> &opened) {
                        m_excerpt->setLog(opened ? opened->log : nullptr, opened ? opened->errors : std::vector<int>());
                        if (opened && opened->start)
                            m_excerpt->showLine(*opened->start);
                    });
}

} // namespace runboard
