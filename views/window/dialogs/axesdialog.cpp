#include "views/window/dialogs/axesdialog.h"

#include "models/analysis/matrix/joblayouts.h"
#include "views/widgets/controls/controls.h"
#include "views/widgets/controls/layouts.h"
#include <QFormLayout>

namespace runboard {

AxesDialog::AxesDialog(const ExplainedRun &run, AxisSettings settings, QWidget *parent)
    : QDialog(parent)
    , m_settings(std::move(settings))
    , m_pattern(textField(Tr::tr("Pattern")))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(Tr::tr("Axes"));
    for (const Execution *job : run.latestJobs())
        m_jobNames.append(job->job.name);

    auto *names = new QFormLayout;
    for (const Matrix &matrix : run.layout->matrices()) {
        for (const QString &axis : matrix.varyingAxes()) {
            const qsizetype position = matrix.axes.indexOf(axis);
            const QString given = matrix.givenAxes.at(position);
            if (m_names.contains(given))
                continue;
            QLineEdit *field = m_names[given] = textField(printable(given));
            field->setText(m_settings.names.value(given));
            names->addRow(new Label(shortened(printable(matrix.valuesOf(position).join(u", ")), 48), Tone::Quiet),
                          field);
        }
    }
    m_pattern->setText(m_settings.pattern);
    auto *buttons = okAndCancel(this);
    setLayout(
        column({(new Label(Tr::tr("Axes of %1").arg(run.run.workflow), Tone::Plain, Label::Fit::Elide))->strong(1.2),
                names, (new Label(Tr::tr("Your own pattern")))->strong(), m_pattern, m_preview, stretch, buttons},
               10));
    layout()->setContentsMargins(20, 18, 20, 18);
    setMinimumWidth(fontMetrics().averageCharWidth() * 76);
    m_preview->setMinimumHeight(fontMetrics().height() * 3);
    m_preview->setAlignment(Qt::AlignTop);
    previewPattern();

    for (const QLineEdit *field : findChildren<QLineEdit *>())
        connect(field, &QLineEdit::textChanged, this, [this, buttons] {
            buttons->button(QDialogButtonBox::Ok)->setEnabled(previewPattern() && checkNames());
        });
}

AxisSettings AxesDialog::settings() const
{
    AxisSettings settings{m_pattern->text().trimmed(), m_settings.names};
    for (const auto [given, field] : m_names.asKeyValueRange())
        settings.names.insert(given, field->text().trimmed());
    settings.names.removeIf([](const auto &entry) { return entry.value().isEmpty(); });
    return settings;
}

bool AxesDialog::checkNames()
{
    QStringList names = m_names.keys();
    for (const auto [given, field] : m_names.asKeyValueRange()) {
        const QString name = field->text().trimmed();
        if (name != given && names.contains(name)) {
            m_preview->setTone(Tone::Bad);
            m_preview->setText(Tr::tr("Another axis is called “%1” already.").arg(name));
            return false;
        }
        if (!name.isEmpty())
            names.append(name);
    }
    return true;
}

bool AxesDialog::previewPattern()
{
    const Result<Matrix> matrix = matrixByPattern(m_jobNames, m_pattern->text());
    const bool isBlank = m_pattern->text().trimmed().isEmpty();
    m_preview->setTone(matrix || isBlank ? Tone::Quiet : Tone::Bad);
    if (isBlank || !matrix) {
        m_preview->setText(
            isBlank
                ? Tr::tr(
                      "Write a job's name with {braces} around each axis and * for what does not matter, as in test-{os}-{compiler}*.")
                : matrix.error().message);
        return isBlank;
    }
    QStringList lines{
        Tr::tr("It fits %1 of this run's %n jobs.", nullptr, int(m_jobNames.size())).arg(matrix->entries.size())};
    for (qsizetype axis = 0; axis < matrix->axes.size() && !matrix->entries.empty(); ++axis)
        lines.append(printable(Tr::tr("%1: %2.").arg(matrix->axes[axis], listOf(matrix->valuesOf(axis)))));
    m_preview->setText(lines.join(u' '));
    return true;
}

} // namespace runboard
