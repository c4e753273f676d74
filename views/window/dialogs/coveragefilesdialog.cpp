#include "views/window/dialogs/coveragefilesdialog.h"

#include "views/widgets/controls/controls.h"
#include "views/widgets/controls/layouts.h"
#include <QFileDialog>
#include <QtConcurrentRun>

namespace runboard {
namespace {

QString partsText(const CoverageFiles &files)
{
    // Base and head often have the same name, in different folders.
    const auto tail = [](const QString &path) { return path.section(u'/', -2); };
    QStringList heads;
    std::ranges::transform(files.head, std::back_inserter(heads), tail);
    return printable(dotted({files.base.isEmpty() ? QString() : Tr::tr("Base: %1").arg(tail(files.base)),
                             heads.isEmpty() ? QString() : Tr::tr("Head: %1").arg(listOf(heads)),
                             files.diff.isEmpty() ? QString() : Tr::tr("Diff: %1").arg(tail(files.diff))}));
}

} // namespace

CoverageFilesDialog::CoverageFilesDialog(const QStringList &paths, QWidget *parent)
    : QDialog(parent)

    , m_swap(linkButton(Tr::tr("Swap base and head")))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(Tr::tr("Coverage of files"));
    m_stack->addWidget(m_placeholder);
    m_stack->addWidget(m_view);
    setLayout(column({row({{m_names, 1}, m_swap}), {m_stack, 1}}));
    layout()->setContentsMargins(20, 12, 20, 16);
    resize(parent->size() * 0.9);

    connect(m_swap, &QPushButton::clicked, this, [this] {
        load([files = m_files] { return CoverageFiles{files.head.first(), {files.base}, files.diff}; });
    });
    load([paths] { return assignCoverageFiles(paths); });
}

void CoverageFilesDialog::choose(QWidget *parent)
{
    auto *picker = new QFileDialog(parent, Tr::tr("Choose a coverage report, or two to compare, and perhaps a diff"));
    picker->setAttribute(Qt::WA_DeleteOnClose);
    picker->setFileMode(QFileDialog::ExistingFiles);
    connect(picker, &QFileDialog::filesSelected, parent,
            [parent](const QStringList &paths) { (new CoverageFilesDialog(paths, parent))->show(); });
    picker->open();
}

void CoverageFilesDialog::load(const std::function<CoverageFiles()> &assign)
{
    m_swap->hide();
    m_placeholder->setState({markOf(Outcome::Running), Tr::tr("Reading…")});
    m_stack->setCurrentWidget(m_placeholder);
    const auto read = [assign] {
        const CoverageFiles files = assign();
        return std::pair(files, compareCoverageFiles(files).map([](CoverageComparison comparison) {
            return std::make_shared<const CoverageComparison>(std::move(comparison));
        }));
    };
    m_reading.start(QtConcurrent::run(read), [this](const std::pair<CoverageFiles, Result<ComparisonPtr>> &result) {
        const auto &[files, comparison] = result;
        m_files = files;
        m_names->setText(partsText(files));
        if (!comparison)
            return m_placeholder->setState(
                {markOf(Outcome::Failed), Tr::tr("It cannot be read"), printable(comparison.error().message)});
        m_swap->setVisible(!files.base.isEmpty());
        m_view->showComparison(*comparison);
        m_stack->setCurrentWidget(m_view);
    });
}

} // namespace runboard
