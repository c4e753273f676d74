#include "views/window/pages/readinesspage.h"

#include "models/domain/base/text.h"
#include "models/wording/readinesstext.h"
#include "views/widgets/controls/controls.h"
#include "views/widgets/controls/layouts.h"

namespace runboard {

namespace {

/// A mistyped commit is for this page to explain, and is no fault of the index.
Result<Result<Readiness>> askReadiness(Index &index, const ScopePtr &scope, const QString &commit)
{
    Result<Readiness> answer = index.readiness(scope, {commit});
    if (!answer && answer.error().kind != Error::Kind::BadInput)
        return failure(answer.error());
    return Result<Result<Readiness>>(tl::in_place, std::move(answer));
}

} // namespace

ReadinessPage::ReadinessPage(Queries &queries)
    : Page(queries)
    , m_commit(textField(Tr::tr("Commit")))
    , m_results(new CellView(
          {{Tr::tr("Outcome")}, {Tr::tr("Workflow")}, {Tr::tr("Result")}, {Tr::tr("Started"), Qt::AlignRight}},
          Tr::tr("Results on the commit"), {2}))
    , m_breakages(new ItemTree(&m_breakageModel, Tr::tr("What blocks it"), {FindingModel::TextColumn},
                               CellDelegate::Notes::BelowText))
    , m_blockers(new Card(column({(new Label(Tr::tr("What blocks it")))->strong(), m_breakages}, 4)))
{
    m_commit->setPlaceholderText(Tr::tr("Another commit"));
    m_commit->setClearButtonEnabled(true);
    m_banner->setContent(row({m_summary}));
    m_banner->layout()->setContentsMargins(16, 9, 10, 9);
    m_breakages->setHeaderHidden(true);
    m_breakages->setRootIsDecorated(false);
    m_breakages->fitToRows(6);
    for (const int hidden :
         {FindingModel::NewColumn, FindingModel::OpenColumn, FindingModel::HandOnColumn, FindingModel::MuteColumn})
        m_breakages->setColumnHidden(hidden, true);
    m_results->setRootIsDecorated(false);
    m_results->makeArrangeable(u"Results"_s);
    m_breakages->setClickText(Tr::tr("Open the run"));
    setLayout(column({m_banner, m_blockers, {new Card(column({m_results})), 1}}, cardGap));

    connect(m_commit, &QLineEdit::textEdited, this, &ReadinessPage::reload);
    connect(m_results, &ItemTree::linkActivated, this, &Page::linkActivated);
    connect(m_breakages, &ItemTree::clicked, this, [this](const QModelIndex &index) {
        if (index.isValid())
            emit linkActivated(Link(*m_breakageModel.itemAt(index).finding.evidence));
    });
}

void ReadinessPage::reload()
{
    load([this](const Result<Readiness> &answer) { showReadiness(answer); }, &askReadiness, scope(),
         m_commit->text().trimmed());
}

void ReadinessPage::showReadiness(const Result<Readiness> &answer)
{
    const Readiness readiness = answer.value_or(Readiness());
    m_summary->setSummary(answer ? readinessText(readiness) : Summary{printable(answer.error().message)});
    m_banner->setEdge(markOf(readiness.outcome()).tone);

    std::vector<FindingModel::Item> items;
    items.reserve(readiness.breakages.size());
    for (const Finding &breakage : readiness.breakages)
        items.push_back({.finding = breakage});
    m_breakageModel.setItems(items);
    m_blockers->setVisible(!items.empty());

    CellTable::Entries entries;
    for (const WorkflowResult &result : readiness.results) {
        const Tone tone = result.isOfEarlierCommit && !isFailure(result.outcome) ? Tone::Quiet : Tone::Plain;
        entries.push_back({result.name,
                           {{.text = outcomeText(result.outcome),
                             .value = int(result.outcome),
                             .mark = markOf(result.outcome),
                             .tone = tone},
                            {.text = result.run ? result.run->run.label() : result.name, .tone = tone},
                            {.text = resultText(result), .tone = tone},
                            result.run ? Cell::age(result.run->run.created, scope()->now) : Cell()},
                           result.run ? std::optional(Link{result.run->run.id}) : std::nullopt});
    }
    m_results->setEntries(entries);
}

} // namespace runboard
