#include "views/window/dialogs/jumpdialog.h"

#include "models/analysis/errors/testnames.h"
#include "models/topics/output/document.h"
#include "models/topics/problems/errortext.h"
#include "models/topics/projects/statetext.h"
#include "views/widgets/controls/card.h"
#include "views/widgets/controls/controls.h"
#include "views/widgets/controls/layouts.h"
#include <utility>

namespace runboard {
namespace {

// In the order of the enum.
constexpr std::array destinationWords{
    QT_TRANSLATE_NOOP("Runboard", "Project"),      QT_TRANSLATE_NOOP("Runboard", "Job"),
    QT_TRANSLATE_NOOP("Runboard", "Pull request"), QT_TRANSLATE_NOOP("Runboard", "Run"),
    QT_TRANSLATE_NOOP("Runboard", "Test"),         QT_TRANSLATE_NOOP("Runboard", "Error")};

Cell cellOf(const ProjectState &state, const QString &name, Time now)
{
    return {.text = name, .mark = markOf(state.health(now).outcome()), .note = stateText(state, now)};
}

Cell cellOf(const JobMention &job, const QString &project, Time /*now*/)
{
    return {.text = job.shortLabel(),
            .mark = markOf(job.outcome),
            .note = dotted({project, job.run.label()}),
            .toolTip = job.label()};
}

Cell cellOf(const PullRequest &pull, const QString &project, Time /*now*/)
{
    return {.text = u"#%1 %2"_s.arg(QString::number(pull.number), pull.title),
            .mark = {Glyph::Ring, Tone::Quiet},
            .note = dotted({project, pull.branchLabel(), pull.author})};
}

Cell cellOf(const Run &run, const QString &project, Time /*now*/)
{
    return {.text = run.label() + u' ' + run.title,
            .mark = markOf(run.status.outcome),
            .note = dotted({project, run.branchLabel(), run.shortCommit(), dateTimeText(run.created)})};
}

Cell cellOf(const FoundTest &test, const QString &project, Time /*now*/)
{
    const auto [suite, name] = splitTestName(test.name);
    return {.text = name, .mark = {Glyph::Dot, Tone::Accent}, .note = dotted({project, suite})};
}

Cell cellOf(const FoundError &error, const QString &project, Time /*now*/)
{
    return {.text = error.group.example.headline(),
            .mark = markOf(Outcome::Failed),
            .note = dotted({project, historyText(error.group.history)})};
}

Place placeOfDestination(const Destination &destination)
{
    Place place = std::visit(Overloaded{
                                 [](const ProjectState &) { return Place{.tab = Tab::Overview}; },
                                 [](const JobMention &job) { return Place::ofRun(job.link()); },
                                 [](const PullRequest &pull) { return Place::ofPull(pull.number); },
                                 [](const Run &run) { return Place::ofRun({run.id}); },
                                 [](const FoundTest &test) { return Place::ofTest(test.name); },
                                 [](const FoundError &error) { return Place::ofError(error.group.example.key); },
                             },
                             destination.target);
    place.project = destination.project;
    return place;
}

} // namespace

JumpDialog::JumpDialog(Queries &queries, std::optional<ProjectId> preferred, Time now, QWidget *parent)
    : QDialog(parent)
    , m_queries(queries)
    , m_preferred(preferred)
    , m_now(now)
    , m_text(textField(Tr::tr("A name, title, number, branch, commit, test or error")))
    , m_list(new TableView(Tr::tr("Places found"), CellDelegate::Notes::BelowText))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(Tr::tr("Jump to"));
    m_list->setHeaderHidden(true);
    m_text->installEventFilter(this);
    setLayout(column({m_text, new Card(column({m_list}))}, cardGap));
    layout()->setContentsMargins(16, 16, 16, 16);
    resize((QSize(48, 32) * fontMetrics().height()).boundedTo(parent->size()));
    m_text->setFocus();
    search();

    connect(m_text, &QLineEdit::textChanged, this, &JumpDialog::search);
    connect(m_list, &TableView::placeRequested, this, &JumpDialog::choose);
    connect(m_text, &QLineEdit::returnPressed, this, [this] {
        m_takesTheFirst = m_searching.isUnderway();
        if (!m_searching.isUnderway())
            chooseCurrent();
    });
}

bool JumpDialog::eventFilter(QObject *watched, QEvent *event)
{
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent *>(event)->key() : 0;
    if (key == Qt::Key_Up || key == Qt::Key_Down || key == Qt::Key_PageUp || key == Qt::Key_PageDown)
        return QCoreApplication::sendEvent(m_list, event);
    return QDialog::eventFilter(watched, event);
}

void JumpDialog::search()
{
    m_searching.start(m_queries.ask(&Index::destinations, m_text->text(), m_preferred),
                      [this](const Result<std::vector<Destination>> &found) {
                          showFound(found);
                          if (std::exchange(m_takesTheFirst, false))
                              chooseCurrent();
                      });
}

void JumpDialog::showFound(const Result<std::vector<Destination>> &found)
{
    Table table{{{Tr::tr("Name"), Fit::Wide}, {Tr::tr("Kind"), Fit::Number}}};
    for (const Destination &each : found.value_or(std::vector<Destination>()))
        table.add(QString::number(table.rows.size()),
                  {std::visit([&](const auto &target) { return cellOf(target, each.projectName, m_now); }, each.target),
                   {.text = Tr::tr(destinationWords.at(size_t(each.kind()))), .tone = Tone::Quiet}},
                  placeOfDestination(each));
    m_list->setTable(std::move(table));
    m_list->setEmptyText(found ? Tr::tr("Nothing that is stored matches.") : found.error().message);
    m_list->chooseFirstRow();
}

void JumpDialog::chooseCurrent()
{
    if (const Table::Row *row = m_list->currentRow())
        choose(row->place);
}

void JumpDialog::choose(const Place &place)
{
    accept();
    emit chosen(place);
}

} // namespace runboard
