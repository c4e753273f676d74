#include "models/providers/sample/samplehistory.h"

#include "models/domain/base/text.h"
#include "models/providers/sample/samplerun.h"

#include <QCryptographicHash>

namespace runboard {
namespace {

using Level = Annotation::Level;

constexpr Days sampleLength(42);
constexpr auto brokenFor = 52h;
constexpr Days slowerFor(12);

SampleRun::JobTest namedWith(const QStringList &parts)
{
    return [parts](const Job &job) {
        return std::ranges::all_of(parts, [&](const QString &part) { return job.name.contains(part); });
    };
}

/// A backend uploads its coverage once all of its jobs have passed.
void addCoverageArtifacts(Run &run)
{
    for (const QString &backend : {u"cpu"_s, u"vulkan"_s}) {
        const auto stopsIt = [&](const Job &job) {
            return job.attempt == run.attempt && job.name.contains(backend) && job.status.outcome != Outcome::Passed;
        };
        if (std::ranges::none_of(run.jobs, stopsIt))
            run.artifacts->push_back(
                {run.id.value + u'-' + backend, u"coverage-"_s + backend, 21'000, false, run.created + Days(90)});
    }
}

/// One job on each system uploads its test report, and so does any in which a test failed.
void addTestArtifacts(Run &run)
{
    for (const Job &job : run.jobs) {
        const bool failedATest = std::ranges::any_of(
            *job.annotations, [](const Annotation &note) { return note.path.startsWith(u"tests/"); });
        const bool passed = job.status.outcome == Outcome::Passed && (job.attempt == 1 || job.started > run.started);
        if (failedATest || (passed && job.name.endsWith(u"gcc-14, cpu, Release)")))
            run.artifacts->push_back(
                {QString::number(qint64(job.id)), u"results of "_s + job.name, 2'100, false, run.created + Days(90)});
    }
}

class SampleWriter
{
public:
    explicit SampleWriter(Time now)
        : m_now(now)
    {
    }

    void writeCi(const Workflow &workflow);
    void writeWheels(const Workflow &workflow);
    void writeNightly(const Workflow &workflow);
    void writeDocs(const Workflow &workflow);
    void writeScenes(const Workflow &workflow);
    std::vector<Run> takeRuns() { return std::move(m_runs); }

private:
    Run head(const Workflow &workflow, Seconds age, const QString &event);
    SampleRun ciRun(const Run &head);
    void spoilPullRequest(SampleRun &run, const Run &head);
    QString pick(const QStringList &choices) { return choices.at(m_dice.bounded(int(choices.size()))); }
    void keep(SampleRun run) { m_runs.push_back(std::move(run).seenAt(m_now)); }

    Time m_now;
    QRandomGenerator m_dice{7};
    QHash<QString, qint64> m_numbers;
    std::vector<Run> m_runs;
};

Run SampleWriter::head(const Workflow &workflow, Seconds age, const QString &event)
{
    const QString id = QString::number(9'000'000 + m_runs.size());
    return {
        .id = {id},
        .number = ++m_numbers[workflow.id],
        .workflowId = workflow.id,
        .workflow = workflow.name,
        .workflowPath = workflow.path,
        .title =
            pick({u"Speed up"_s, u"Simplify"_s, u"Fix a leak in"_s, u"Vectorise"_s, u"Add tests for"_s, u"Rework"_s})
            + u' '
            + pick({u"the BVH builder"_s, u"texture streaming"_s, u"the denoiser"_s, u"light sampling"_s,
                    u"the shader cache"_s, u"tone mapping"_s}),
        .event = event,
        .branch = u"main"_s,
        .commit = QString::fromLatin1(QCryptographicHash::hash(id.toLatin1(), QCryptographicHash::Sha1).toHex()),
        .actor = pick({u"sample-maintainer"_s, u"sample-contributor"_s, u"sample-bot"_s}),
        .created = m_now - age,
        .artifacts = std::vector<Artifact>(),
    };
}

SampleRun SampleWriter::ciRun(const Run &head)
{
    const Annotation oldNode{
        Level::Warning,
        u"Node.js 20 is deprecated. The following actions target Node.js 20 but are being forced to run on Node.js 24: actions/cache@v4, actions/checkout@v4."_s};
    const Annotation oldApi{Level::Warning,
                            u"'stbi_load_16' is deprecated: use stbi_load_ex [-Wdeprecated-declarations]"_s,
                            {},
                            u"src/image/load.cpp"_s,
                            73};

    SampleRun run(head, m_dice);
    run.addJob(u"lint"_s, u"ubuntu-24.04"_s, 38s);
    for (const QString &os : {u"ubuntu-24.04"_s, u"macos-15"_s, u"windows-2025"_s}) {
        for (const QString &compiler : {u"gcc-13"_s, u"gcc-14"_s, u"clang-18"_s, u"clang-19"_s}) {
            if (os == u"macos-15" && compiler == u"gcc-13")
                continue;
            for (const QString &backend : {u"cpu"_s, u"vulkan"_s}) {
                for (const QString &build : {u"Debug"_s, u"Release"_s}) {
                    const QString name = u"test (%1, %2, %3, %4)"_s.arg(os, compiler, backend, build);
                    Seconds usual = (os.startsWith(u"windows") ? 610s : 330s) + (backend == u"vulkan" ? 95s : 0s)
                        + (build == u"Debug" ? 70s : 0s);
                    if (name == u"test (ubuntu-24.04, gcc-14, cpu, Debug)" && m_now - head.created < slowerFor)
                        usual = usual * 19 / 10;
                    Job &job =
                        run.addJob(name, os.startsWith(u"ubuntu") && backend == u"vulkan" ? u"self-hosted, gpu"_s : os,
                                   usual, 60s);
                    job.annotations->append(oldNode);
                    if (os.startsWith(u"macos") && compiler == u"clang-18")
                        job.annotations->append(oldApi);
                }
            }
        }
    }
    return run;
}

void SampleWriter::spoilPullRequest(SampleRun &run, const Run &head)
{
    const int dice = m_dice.bounded(100);
    if (dice < 26) {
        run.cancel(Seconds(m_dice.bounded(150, 360)),
                   u"Canceling since a higher priority waiting request for ci-%1 exists"_s.arg(head.branch));
    } else if (dice < 31) {
        run.cancel(160s, u"The run was canceled by @sample-maintainer."_s);
    } else if (dice < 40) {
        run.fail(namedWith({u"ubuntu-24.04, gcc-13, cpu, Release"_s}),
                 {Level::Failure,
                  u"pixel (12, 40) differs from the reference: expected 0.50, got 0.25"_s,
                  {},
                  u"tests/tonemap.cpp"_s,
                  58});
        run.cancel(230s,
                   u"The strategy configuration was canceled because \"test.ubuntu-24_04_gcc-13_cpu_R\" failed"_s);
    } else if (dice < 44) {
        run.timeOut(namedWith({u"macos-15, gcc-14, vulkan, Debug"_s}), 45min);
    }
}

void SampleWriter::writeCi(const Workflow &workflow)
{
    std::vector<Seconds> ages;
    for (Seconds age = 80min; age < sampleLength; age += std::chrono::minutes(m_dice.bounded(60, 330)))
        ages.insert(ages.begin(), age);
    ages.push_back(7min);

    for (auto left = std::ssize(ages); const Seconds age : ages) {
        const bool onMain = --left % 2 == 1;
        Run facts = head(workflow, age, onMain ? u"push"_s : u"pull_request"_s);
        if (!onMain) {
            facts.pullRequest = 310 + facts.number / 4;
            facts.branch = u"change-%1"_s.arg(*facts.pullRequest);
        }
        facts.artifacts->push_back(
            {facts.id.value, u"reference-images"_s, 18'400'000, false, facts.created + Days(90)});

        SampleRun run = ciRun(facts);
        const bool inherits = !onMain && age < brokenFor / 3 && left > 0;
        if ((onMain && age < brokenFor) || inherits) {
            run.fail(namedWith({u"clang-19, vulkan"_s}),
                     {Level::Failure,
                      u"no member named 'bindless' in 'lumen::DescriptorPool'"_s,
                      {},
                      u"src/vulkan/pipeline.cpp"_s,
                      188});
        } else if (age > brokenFor && facts.number % 13 == 0) {
            run.fail(namedWith({u"windows-2025, gcc-14, cpu, Release"_s}),
                     {Level::Failure,
                      u"texture_streaming timed out after %1 ms"_s.arg(m_dice.bounded(20'000, 21'000)),
                      {},
                      u"tests/streaming.cpp"_s,
                      131});
            run.rerunFailed();
        } else if (!onMain && age > brokenFor && age < Days(10) && facts.number % 3 == 0) {
            run.fail(namedWith({u"ubuntu-24.04, gcc-14, vulkan, Debug"_s}), {}, u"gpu-7"_s);
            run.rerunFailed();
        } else if (!onMain && left > 0) {
            spoilPullRequest(run, facts);
        }
        if (onMain && age < brokenFor / 2) {
            run.fail(namedWith({u"macos-15, gcc-14, cpu"_s}),
                     {Level::Failure,
                      u"the scene gains energy: expected at most 1.00, got 1.07"_s,
                      {},
                      u"tests/lights.cpp"_s,
                      94});
        }
        keep(std::move(run));
        addCoverageArtifacts(m_runs.back());
        addTestArtifacts(m_runs.back());
    }
}

void SampleWriter::writeWheels(const Workflow &workflow)
{
    const QList<std::pair<QString, QString>> platforms{{u"linux-x86_64"_s, u"ubuntu-22.04"_s},
                                                       {u"macos-arm64"_s, u"macos-15"_s},
                                                       {u"windows-x86_64"_s, u"windows-2025"_s}};
    for (Seconds age = Days(40); age > 0s; age -= Days(6)) {
        SampleRun run(head(workflow, age + 3h, u"workflow_dispatch"_s), m_dice);
        for (const auto &[platform, labels] : platforms) {
            for (int minor = 10; minor <= 14; ++minor)
                run.addJob(u"%1 (py3.%2)"_s.arg(platform).arg(minor), labels, 420s);
        }
        keep(std::move(run));
    }
}

void SampleWriter::writeNightly(const Workflow &workflow)
{
    const QStringList names{
        u"linux_gcc-14_debug_asan"_s,      u"linux_gcc-14_release"_s,    u"linux_clang-19_debug_asan"_s,
        u"linux_clang-19_debug_tsan"_s,    u"linux_clang-19_release"_s,  u"linux_gcc-13_cuda-12.6_release"_s,
        u"linux_gcc-13_cuda-12.6_debug"_s, u"windows_cl-2022_release"_s, u"windows_cl-2022_debug"_s};
    for (Days age = sampleLength - Days(1); age >= Days(3); --age) {
        SampleRun run(head(workflow, age + 9h, u"schedule"_s), m_dice);
        for (const QString &name : names) {
            const bool onGpu = name.contains(u"cuda");
            run.addJob(name,
                       onGpu                             ? u"self-hosted, gpu"_s
                           : name.startsWith(u"windows") ? u"windows-2025"_s
                                                         : u"ubuntu-24.04"_s,
                       onGpu ? 1300s : 840s);
        }
        if (age == Days(11) || age == Days(8) || age == Days(7) || age == Days(5))
            run.fail(namedWith({age == Days(8) ? u"cuda-12.6_debug"_s : u"cuda-12.6_release"_s}), {}, u"gpu-7"_s);
        if (age == Days(33) || age == Days(20) || age == Days(14))
            run.fail(namedWith({age == Days(20) ? u"windows_cl-2022_debug"_s : u"gcc-14_release"_s}), {});
        if (age == Days(17))
            run.fail(namedWith({u"cuda-12.6_debug"_s}),
                     {Level::Failure, u"The self-hosted runner: gpu-2 lost communication with the server."_s});
        if (age == Days(24))
            run.fail(namedWith({u"tsan"_s}), {Level::Failure, u"System.IO.IOException: No space left on device"_s});
        keep(std::move(run));
    }
}

void SampleWriter::writeDocs(const Workflow &workflow)
{
    for (Seconds age = Days(41); age > 2h; age -= 19h) {
        SampleRun run(head(workflow, age, u"push"_s), m_dice);
        run.addJob(u"build"_s, u"ubuntu-24.04"_s, 110s)
            .annotations->append(
                {Level::Warning,
                 u"The `set-output` command is deprecated and will be disabled soon. Please upgrade to using Environment Files."_s});
        if (age > 20h && age < 60h)
            run.fail(namedWith({u"build"_s}), {});
        keep(std::move(run));
    }
}

/// The workflow that could save most: its cells fail together, its shards are uneven, and no push cancels the last.
void SampleWriter::writeScenes(const Workflow &workflow)
{
    for (int branch = 1; branch <= 15; ++branch) {
        for (const bool isMended : {false, true}) {
            Run facts = head(workflow, (17 - branch) * 58h - (isMended ? 12min : 0min), u"push"_s);
            facts.branch = u"scenes-%1"_s.arg(branch);
            SampleRun run(facts, m_dice);
            for (const QString &os : {u"ubuntu-24.04"_s, u"macos-15"_s, u"windows-2025"_s}) {
                for (const QString &quality : {u"draft"_s, u"final"_s}) {
                    for (const int shard : {1, 2})
                        run.addJob(u"render (%1, %2, %3, 2)"_s.arg(os, quality).arg(shard), os,
                                   shard == 1 ? 1500s : 540s);
                }
            }
            if (!isMended)
                run.fail(namedWith({u", 2, 2)"_s}),
                         {Level::Failure,
                          u"the scene %1 has no camera"_s.arg(
                              pick({u"atrium"_s, u"kitchen"_s, u"harbour"_s, u"forest"_s}))});
            keep(std::move(run));
        }
    }
}

} // namespace

SampleHistory::SampleHistory(Time now)
{
    for (const QString &name : {u"CI"_s, u"Wheels"_s, u"Nightly"_s, u"Docs"_s, u"Scenes"_s})
        workflows.push_back(
            {QString::number(workflows.size() + 1), name, u".github/workflows/%1.yml"_s.arg(name.toLower())});

    SampleWriter writer(now);
    writer.writeCi(workflows[0]);
    writer.writeWheels(workflows[1]);
    writer.writeNightly(workflows[2]);
    writer.writeDocs(workflows[3]);
    writer.writeScenes(workflows[4]);
    runs = writer.takeRuns();
    std::ranges::sort(runs, std::greater(), &Run::created);
}

} // namespace runboard
