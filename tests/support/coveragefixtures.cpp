#include "tests/support/coveragefixtures.h"

#include "tests/support/zip.h"

namespace runboard::test {

QByteArray lcov(const QByteArray &path, const QByteArray &lines)
{
    QByteArray section = "SF:" + path + '\n';
    for (int number = 0; const char state : lines) {
        const QByteArray line = QByteArray::number(++number);
        if (state != ' ')
            section += "DA:" + line + (state == 'm' ? ",0\n" : ",7\n");
        if (state == 'p')
            section += "BRDA:" + line + ",0,0,7\nBRDA:" + line + ",0,1,0\n";
    }
    return section + "end_of_record\n";
}

QString pictureOf(const CoverageReport &report)
{
    QStringList files;
    for (const auto &[path, lines] : report) {
        QString picture(lines.back().number, u' ');
        for (const CoveredLine &line : lines)
            picture[line.number - 1] = u"hpm"[size_t(line.state())];
        files.append(path + u": "_s + picture);
    }
    return files.join(u"; ");
}

void upload(Sandbox &box, qint64 runNumber, const QString &name, const QByteArray &contents, qint64 listedSize)
{
    const FakeGitHub::Access server = box.github.operator->();
    const qint64 id = 900 + std::ssize(server->downloads);
    server->downloads[id] = contents;
    std::optional<std::vector<Artifact>> &artifacts = server->run(runNumber).artifacts;
    (artifacts ? *artifacts : artifacts.emplace()).push_back({QString::number(id), name, listedSize});
}

CoveredProject::CoveredProject()
{
    const Run base = run(1, {job(u"test"_s)}, noon - 2h);
    const PullRequest pull = pullRequest(5, u"feedbee"_s, base.commit, noon - 1h);
    github->runs = {base, runOf(pull, run(2, {job(u"test"_s)}, noon - 1h))};
    github->codeHost.pulls = {pull};
    github->codeHost.hunks.insert(u"src/a.c"_s, u"@@ -2 +2,2 @@\n-old\n+first\n+second"_s);
    upload(*this, 1, u"coverage-linux"_s, zipped({{"lcov.info", lcov("/home/ci/app/src/a.c", "hhhmm")}}));
    upload(*this, 1, u"coverage-windows"_s, lcov("C:\\ci\\app\\src\\a.c", "hhmhm"));
    upload(*this, 2, u"coverage-linux"_s, zipped({{"lcov.info", lcov("/home/ci/app/src/a.c", "hhmhmm")}}));
    upload(*this, 2, u"coverage-windows"_s, lcov("C:\\ci\\app\\src\\a.c", "hhmmmm"));
}

} // namespace runboard::test
