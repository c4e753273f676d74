#include "views/window/actions/detailactions.h"

#include "views/window/actions/patchactions.h"
#include "views/window/actions/problemactions.h"
#include "views/window/actions/pullactions.h"
#include "views/window/dialogs/pricedialog.h"

namespace runboard {

namespace {

void askForPrice(QWidget &parent, Session &session, const QString &labels)
{
    const QString key = Prices::keyOf(labels);
    std::optional<double> before;
    for (const ScopePtr &each : session.scopes()) {
        if (const QMap<QString, double> &own = each->project().preferences.prices; own.contains(key))
            before = own.value(key);
    }
    auto *dialog = new PriceDialog(labels, before, parent.window());
    QObject::connect(dialog, &QDialog::accepted, &session, [&session, dialog, key, inView = session.scopes()] {
        for (const ScopePtr &each : inView) {
            session.editor().editPreferences(each->project().id,
                                             [key, price = dialog->price()](Preferences &preferences) {
                                                 if (price)
                                                     preferences.prices.insert(key, *price);
                                                 else
                                                     preferences.prices.remove(key);
                                             });
        }
    });
    dialog->open();
}

} // namespace

ActionBar *newActionBar(Session &session)
{
    auto *bar = new ActionBar;
    offerProblemActions(*bar, session.queries(), session.editor());
    offerPullActions(*bar, session.requests(), session.accounts(), session.editor());
    offerPatchActions(*bar, session);
    bar->offerFor<RunnerLabels>(
        [](const Scope &, const RunnerLabels &) { return Tr::tr("Set a price…"); },
        [bar, &session](const Scope &, const RunnerLabels &runner) { askForPrice(*bar, session, runner.labels); });
    bar->offerFor<Link>(
        [](const Scope &, const Link &link) {
            return link.job ? Tr::tr("Open the latest job") : Tr::tr("Open the run");
        },
        [bar](const Scope &scope, const Link &link) {
            emit bar->placeRequested({.project = scope.project().id, .run = link});
        });
    return bar;
}

} // namespace runboard
