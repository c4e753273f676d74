#include "views/window/dialogs/aboutdialog.h"

#include "views/drawing/painting.h"
#include "views/widgets/controls/labels.h"
#include "views/widgets/controls/layouts.h"
#include <QDialogButtonBox>
#include <QStringLiteral>

namespace runboard {

AboutDialog::AboutDialog(QWidget *parent)
    : QDialog(parent)
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(Tr::tr("About Runboard"));
    auto *icon = new QLabel;
    icon->setPixmap(programIcon().pixmap(QSize(4, 4) * fontMetrics().height(), devicePixelRatioF()));
    const auto paragraph = [](const QString &text, Tone tone) { return new Label(text, tone, Label::Fit::Wrap); };
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    setLayout(row(
        {column({icon, stretch}),
         {column(
              {(new Label(Tr::tr("Runboard %1").arg(QStringLiteral(RUNBOARD_VERSION))))->strong(1.4),
               paragraph(
                   Tr::tr(
                       "Explains CI results: what broke, in which configurations, since which commit, and what is only noise."),
                   Tone::Plain),
               paragraph(
                   Tr::tr(
                       "It uses Qt %1. Qt Charts is GPL-3.0-only, so Runboard as distributed is under GPL-3.0, the GNU General Public License, version 3. It comes with no warranty.")
                       .arg(QString::fromLatin1(qVersion())),
                   Tone::Quiet),
               stretch, buttons},
              cardGap),
          1}},
        20));
    layout()->setContentsMargins(20, 20, 20, 16);
    setMinimumWidth(fontMetrics().height() * 32);

    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
}

} // namespace runboard
