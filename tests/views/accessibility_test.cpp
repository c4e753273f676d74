#include "models/providers/sample/sampleservice.h"
#include "tests/support/testing.h"
#include "tests/support/windowdriver.h"
#include "views/drawing/heatcolours.h"
#include "views/drawing/theme.h"
#include "views/widgets/controls/appearance.h"

#include <QComboBox>
#include <QLineEdit>
#include <QScrollArea>
#include <QScrollBar>

namespace runboard::test {

class AccessibilityTest : public QObject
{
    Q_OBJECT

    static QString describe(const QWidget &widget)
    {
        return u"%1 “%2%3”"_s.arg(QString::fromLatin1(widget.metaObject()->className()), widget.accessibleName(),
                                  widget.property("text").toString());
    }

    static std::vector<Run> runsWithLongNames()
    {
        std::vector<Run> runs;
        for (int number = 1; number <= 6; ++number) {
            std::vector<Job> jobs;
            for (const QString &system : {u"ubuntu-24.04"_s, u"windows-2025"_s}) {
                for (const QString &option : {u"STATIC"_s, u"SHARED"_s, u"HEADER"_s}) {
                    const bool fails = number > 4 && option == u"SHARED";
                    jobs.push_back(job(
                        u"integration (%1, -DCMAKE_INTERPROCEDURAL_OPTIMIZATION_RELWITHDEBINFO=ON_WITH_%2_LIBS)"_s.arg(
                            system, option),
                        fails ? failed : passed, fails ? QStringList{u"undefined reference"_s} : QStringList()));
                }
            }
            runs.push_back(run(number, jobs, systemTime() - 5h * (7 - number)));
        }
        return runs;
    }

    static bool isControl(const QWidget *widget)
    {
        const bool isPartOfOne = qobject_cast<const QAbstractItemView *>(widget->parent())
            || qobject_cast<const QLineEdit *>(widget->parent());
        return !isPartOfOne
            && (qobject_cast<const QAbstractButton *>(widget) || qobject_cast<const QComboBox *>(widget)
                || qobject_cast<const QLineEdit *>(widget) || qobject_cast<const QAbstractItemView *>(widget));
    }

    static QStringList faultsOf(QWidget &control)
    {
        QStringList faults;
        if (control.accessibleName().isEmpty() && control.property("text").toString().isEmpty())
            faults.append(u"has no name"_s);
        // Within a group of buttons, the arrow keys lead on from the chosen one.
        const auto *button = qobject_cast<const QAbstractButton *>(&control);
        const bool isReachedByArrows = button && button->group() && !button->isChecked();
        if (!(control.focusPolicy() & Qt::TabFocus) && !isReachedByArrows)
            faults.append(u"is not reached by Tab"_s);
        const auto *view = qobject_cast<const QAbstractItemView *>(&control);
        if (!view
            && (control.width() < control.minimumSizeHint().width()
                || control.height() < control.minimumSizeHint().height()))
            faults.append(u"is cut off"_s);
        if (view && view->tabKeyNavigation())
            faults.append(u"traps Tab"_s);
        for (int column = 0; view && view->model()->rowCount() > 0 && column < view->model()->columnCount(); ++column) {
            const QModelIndex cell = view->model()->index(0, column);
            if (!cell.data().toString().isEmpty() && cell.data(Qt::AccessibleTextRole).toString().isEmpty())
                faults.append(u"has a cell with no name"_s);
        }
        return faults;
    }

private slots:
    void textMeetsWcagAa()
    {
        QCOMPARE(qRound(contrast(Qt::white, Qt::black)), 21);
        QCOMPARE(qRound(100 * contrast(Qt::white, QColor(0x767676))), 454);
        QStringList faint;
        const auto check = [&](const QColor &ink, const QColor &paper) {
            if (contrast(ink, paper) < 4.5)
                faint.append(u"%1 on %2"_s.arg(ink.name(), paper.name()));
        };
        for (const Theme &theme : {Theme::light(), Theme::dark()}) {
            check(theme.onSolid, theme[Tone::Accent].solid);
            for (size_t index = 0; index < theme.tones.size(); ++index) {
                const Theme::Shades &shades = theme.tones.at(index);
                for (const QColor &paper : {theme.card, theme.window, theme.hover, shades.tint,
                                            theme[Tone::Accent].tint, theme[Tone::Bad].tint})
                    check(shades.text, paper);
                for (const Tone onAnyTint : {Tone::Plain, Tone::Accent})
                    check(theme[onAnyTint].text, shades.tint);
                const HeatColours plain = heatColours({{Glyph::None, Tone(index)}}, theme);
                check(plain.ink, plain.fill);
                for (int percent = 0; percent <= 100; percent += 4) {
                    const HeatColours scaled = heatColours({{}, percent / 100.0, Tone(index)}, theme);
                    check(scaled.ink, scaled.fill);
                }
            }
        }
        QCOMPARE(faint.join(u", "), QString());
    }

    void everyControlIsNamedReachableAndWhole_data()
    {
        QTest::addColumn<QFont>("font");
        QTest::addColumn<bool>("hasLongNames");
        QTest::newRow("the sample") << QFont(u"Inter"_s, 10) << false;
        QTest::newRow("a large, wide font") << QFont(u"DejaVu Sans"_s, 13) << false;
        QTest::newRow("names of 100 characters") << QFont(u"Inter"_s, 10) << true;
    }

    void everyControlIsNamedReachableAndWhole()
    {
        QFETCH(QFont, font);
        QFETCH(bool, hasLongNames);
        const Appearance appearance(Appearance::Scheme::Light);
        QApplication::setFont(font);
        Sandbox box(runsWithLongNames());
        box.now = systemTime();
        QVERIFY(!hasLongNames || box.sync().problems.empty());
        WindowDriver user(box, FakeGitHub::token);
        user.window.resize(1100, 700);
        if (!hasLongNames)
            user.session.editor().add(SampleService::project(), {}, this, [](const Result<Project> &) {});
        QVERIFY(user.settle());

        QStringList faults;
        int controls = 0;
        const auto inspect = [&](const QString &place) {
            QVERIFY(user.settle());
            if (std::ranges::any_of(user.window.findChildren<QScrollArea *>(),
                                    [](const QScrollArea *area) { return area->horizontalScrollBar()->isVisible(); }))
                faults.append(place + u" is too wide"_s);
            for (QWidget *widget : user.window.findChildren<QWidget *>()) {
                if (!widget->isVisible() || !isControl(widget))
                    continue;
                ++controls;
                for (const QString &fault : faultsOf(*widget))
                    faults.append(u"%1: %2 %3"_s.arg(place, describe(*widget), fault));
            }
        };
        for (const Topic &topic : topics()) {
            user.open(topic.tab);
            inspect(topic.name);
        }
        user.window.goTo(Place::ofRun(*user.snapshot()->findings.at(0).evidence));
        inspect(u"run"_s);
        for (const QString &tab :
             {u"Timeline"_s, u"Matrix"_s, u"Tests"_s, u"Log"_s, u"Artifacts"_s, u"Annotations"_s}) {
            user.click(tab);
            inspect(tab);
        }
        QVERIFY(controls > 150);
        QVERIFY2(faults.isEmpty(), qPrintable(faults.join(u'\n')));
    }
};

RUNBOARD_TEST(AccessibilityTest)

} // namespace runboard::test

#include "accessibility_test.moc"
