#include "tests/support/coveragefixtures.h"
#include "tests/support/program.h"
#include "tests/support/testing.h"
#include "tests/support/windowdriver.h"
#include "views/reports/markdownreport.h"
#include "views/reports/report.h"
#include "views/widgets/controls/exportactions.h"
#include "views/window/shell/exportmenu.h"

#include <QClipboard>
#include <QFileDialog>
#include <QProcess>
#include <QStandardPaths>
#include <QXmlStreamReader>

namespace runboard::test {

class ReportsTest : public QObject
{
    Q_OBJECT

    static Run hostileRun()
    {
        Run made = run(
            1,
            {job(u"<img src=x> \"job\", @SUM(1)"_s, failed, {u"<script>alert(1)</script>\n\x1b[2J+second | line"_s}),
             job(u"-2+3"_s)});
        made.title = u"=HYPERLINK(\"http://localhost/\");=1 <b>stays</b>"_s;
        return made;
    }

    static QString written(const QString &format, const Run &run)
    {
        StoredProject stored({run});
        return QString::fromUtf8(reportText(format, stored.index, stored.scope()));
    }

    static void saveAs(WindowDriver &user, const QString &path)
    {
        QVERIFY(user.settle());
        auto *picker = user.window.findChildren<QFileDialog *>().last();
        emit picker->fileSelected(path);
        picker->close();
    }

    static void exportBy(WindowDriver &user, const QString &entry)
    {
        emit user.window.findChild<ExportMenu *>()->aboutToShow();
        user.trigger(entry);
    }

private slots:
    void aServersTextStaysTextInEveryFormat()
    {
        const Run only = hostileRun();
        for (const QString &format : {u"text"_s, u"html"_s, u"markdown"_s, u"csv"_s, u"json"_s})
            QVERIFY2(!written(format, only).contains(u'\x1b'), qPrintable(format));
        for (const QString &format : {u"html"_s, u"markdown"_s}) {
            VERIFY_CONTAINS(written(format, only), u"&lt;script&gt;");
            QVERIFY(!written(format, only).contains(QRegularExpression(u"<(script|img|link|iframe)|<b>stays"_s)));
        }
        QVERIFY(!written(u"markdown"_s, only).contains(QRegularExpression(u"[^`]@SUM"_s)));

        StoredProject stored({only});
        const QByteArray csv = reportText(u"csv"_s, stored.index, stored.scope());
        QVERIFY(csv.startsWith("\xef\xbb\xbfproject,") && csv.count("\r\n") == 3 && csv.count('\n') == 3);
        QVERIFY(csv.contains(",\"'=HYPERLINK(\"\"http://localhost/\"\");'=1 <b>")
                && csv.contains(",\"'-2+3\",1,passed,2026-03-16 12:00:10,10,60,"));
    }

    void markdownFitsIntoACommentHoweverMuchThereIs()
    {
        std::vector<Job> jobs;
        jobs.reserve(256);
        for (int shard = 0; shard < 256; ++shard)
            jobs.push_back(
                job(u"%1 (%2)"_s.arg(QString(90, u'*')).arg(shard), failed, {QString(300, QChar(u'a' + shard % 26))}));
        StoredProject stored({run(1, jobs)});
        for (const size_t projects : {1U, 40U}) {
            QByteArray markdown;
            must(writeReport(u"markdown"_s, stored.index, std::vector(projects, stored.scope()),
                             [&](const QByteArray &bytes) { markdown += bytes; }));
            QVERIFY(markdown.size() <= mostMarkdownBytes && markdown.contains("Failed once"));
        }
    }

    void everyFormatFollowsItsExtensionAndNeedsNoDisplay()
    {
        const Program runboard;
        const QMap<QString, QByteArray> beginnings{
            {u"a.HTML"_s, "<!DOCTYPE html>"}, {u"a.pdf"_s, "%PDF"}, {u"a.md"_s, "## CI from"},
            {u"a.csv"_s, "\xef\xbb\xbf"},     {u"a.json"_s, "{"},   {u"a.log"_s, "CI from"}};
        for (const auto [name, beginning] : beginnings.asKeyValueRange()) {
            const Program::Exit exit = runboard({u"report"_s, u"--demo"_s, u"--output"_s, runboard.path(name)});
            QVERIFY2(exit.status == 0 && exit.messages.isEmpty()
                         && contentsOf(runboard.path(name)).startsWith(beginning),
                     qPrintable(name + exit.messages));
        }
        const QString html = QString::fromUtf8(contentsOf(runboard.path(u"a.HTML"_s)));
        for (const char *part :
             {"Problems", "class=\"heat\"", "<svg", "Cancellations", "Deprecations", "Coverage of main"})
            QVERIFY2(html.contains(QLatin1StringView(part)), part);
        QVERIFY(!html.contains(QRegularExpression(u"<script|\\b(src=|href=\"[^#])|url\\("_s)));
        QVERIFY(!contentsOf(runboard.path(u"a.pdf"_s)).contains("/Subtype /Image"));

        if (QStandardPaths::findExecutable(u"pdftotext"_s).isEmpty())
            QSKIP("skipped: reading the PDF back needs pdftotext");
        QProcess reader;
        reader.start(u"pdftotext"_s, {runboard.path(u"a.pdf"_s), u"-"_s});
        QVERIFY(reader.waitForFinished());
        const QString text = QString::fromUtf8(reader.readAll());
        for (const char16_t *part : {u"Every clang-19 vulkan job fails", u"Duration of CI", u"Page 2 of"})
            VERIFY_CONTAINS(text, QStringView(part));
    }

    void exportsWhatTheWindowShows()
    {
        CoveredProject box;
        box.project();
        WindowDriver user(box, FakeGitHub::token);
        QVERIFY(user.settle());
        user.open(Tab::Pulls);
        exportBy(user, u"Copy pull request #5 as Markdown"_s);
        VERIFY_CONTAINS(QGuiApplication::clipboard()->text(), u"Coverage 80.00% → 50.00%");
        user.find<QAbstractItemView>(u"Check"_s)->findChild<QAction *>(copyActionName)->trigger();
        QCOMPARE(QGuiApplication::clipboard()->text(), u"Outcome\tCheck\tWhy\n✓ Passed\ttest · CI\t\n");

        user.window.goTo(Place::ofRun({box.github->run(1).id}));
        QVERIFY(user.settle());
        exportBy(user, u"Report on CI run 1…"_s);
        const QString csv = box.folder.filePath(u"run.csv"_s);
        saveAs(user, csv);
        QTRY_COMPARE(contentsOf(csv).count('\n'), 2);

        exportBy(user, u"The week's digest…"_s);
        saveAs(user, box.folder.filePath(u"week.md"_s));
        QTRY_VERIFY(contentsOf(box.folder.filePath(u"week.md"_s))
                        .contains(dayText(toLocal(box.now - Days(7)).date()).toUtf8()));

        writeFile(box.folder.filePath(u"earlier.doc"_s), "whole");
        exportBy(user, u"Report on what is in view…"_s);
        saveAs(user, box.folder.filePath(u"earlier.doc"_s));
        QTRY_VERIFY(user.text().contains(u"must end in .html"));
        QCOMPARE(contentsOf(box.folder.filePath(u"earlier.doc"_s)), "whole");
    }

    void chartsAndHeatmapsSaveAsPictures()
    {
        Sandbox box(
            {run(1, {job(u"t (<a>, 1)"_s), job(u"t (<a>, 2)"_s), job(u"t (b&, 1)"_s, failed), job(u"t (b&, 2)"_s)})});
        box.project();
        WindowDriver user(box, FakeGitHub::token);
        QVERIFY(user.settle());
        for (const Tab page : {Tab::Matrix, Tab::Trends}) {
            user.open(page);
            const QList<QAction *> actions = user.window.findChildren<QAction *>(pictureActionName);
            QAction *save = *std::ranges::find_if(
                actions, [](QAction *action) { return qobject_cast<QWidget *>(action->parent())->isVisible(); });
            const QString path = box.folder.filePath(topicOf(page).name);
            for (const QString &suffix : {u".png"_s, u".svg"_s}) {
                save->trigger();
                saveAs(user, path + suffix);
                QTRY_VERIFY(QFile::exists(path + suffix));
            }
            QVERIFY(QImage(path + u".png"_s).width() >= 600);
            QXmlStreamReader svg(contentsOf(path + u".svg"_s));
            QVERIFY(svg.readNextStartElement());
            VERIFY_CONTAINS(svg.readElementText(QXmlStreamReader::IncludeChildElements),
                            page == Tab::Matrix ? u"<a>"_s : u"failed"_s);
            QVERIFY(!svg.hasError());
        }
    }
};

RUNBOARD_TEST(ReportsTest)

} // namespace runboard::test

#include "reports_test.moc"
