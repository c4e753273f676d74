#include "models/formats/yamlscalars.h"

#include "models/domain/text.h"
#include "models/formats/workflowfile.h"

#include <sstream>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/yaml.h>

namespace runboard {

namespace {

constexpr size_t deepestScalar = 12;
/// Quotes, an anchor, a tag or the head of a folded value may come first.
constexpr qsizetype longestScalarHead = 200;

class ScalarCollector : public YAML::EventHandler
{
public:
    ScalarCollector(const QByteArray &file, qsizetype start)
        : m_file(file)
        , m_start(start)
    {
    }

    std::vector<YamlScalar> scalars;

    void OnDocumentStart(const YAML::Mark &) override {}
    void OnDocumentEnd() override {}
    void OnNull(const YAML::Mark &, YAML::anchor_t) override { endNode({}); }
    void OnAlias(const YAML::Mark &, YAML::anchor_t) override { endNode({}); }
    void OnSequenceStart(const YAML::Mark &, const std::string &, YAML::anchor_t, YAML::EmitterStyle::value) override
    {
        m_open.push_back({.list = ++m_lists});
    }
    void OnMapStart(const YAML::Mark &, const std::string &, YAML::anchor_t, YAML::EmitterStyle::value) override
    {
        m_open.push_back({.awaitsKey = true});
    }
    void OnSequenceEnd() override { OnMapEnd(); }

    void OnMapEnd() override
    {
        m_open.pop_back();
        endNode({});
    }

    void OnScalar(const YAML::Mark &mark, const std::string &, YAML::anchor_t, const std::string &bytes) override
    {
        const QString value = QString::fromStdString(bytes);
        if (!m_open.empty() && !m_open.back().awaitsKey && m_open.size() <= deepestScalar) {
            YamlScalar &scalar =
                scalars.emplace_back(YamlScalar{.value = value, .line = mark.line + 1, .list = m_open.back().list});
            std::ranges::transform(m_open, std::back_inserter(scalar.path), &Collection::key);
            const qsizetype from = m_start + mark.pos;
            if (const qsizetype found =
                    m_file.mid(from, longestScalarHead + std::ssize(bytes)).indexOf(QByteArrayView(bytes));
                found >= 0)
                scalar.offset = from + found;
        }
        endNode(value);
    }

private:
    struct Collection
    {
        int list = 0;
        bool awaitsKey = false;
        QString key;
    };

    void endNode(const QString &value)
    {
        if (m_open.empty() || m_open.back().list > 0)
            return;
        Collection &map = m_open.back();
        if (std::exchange(map.awaitsKey, !map.awaitsKey))
            map.key = value;
    }

    const QByteArray &m_file;
    qsizetype m_start;
    std::vector<Collection> m_open;
    int m_lists = 0;
};

} // namespace

Result<std::vector<YamlScalar>> scalarsOfYaml(const QByteArray &file)
{
    if (file.size() > maxWorkflowFileBytes)
        return failure(Error::Kind::BadInput, Tr::tr("it is past the limit of 1 MB"));
    // yaml-cpp leaves a byte order mark out of its positions.
    const qsizetype start = file.startsWith("\xEF\xBB\xBF") ? 3 : 0;
    try {
        std::istringstream stream(file.toStdString());
        ScalarCollector collector(file, start);
        YAML::Parser(stream).HandleNextDocument(collector);
        return std::move(collector.scalars);
    } catch (const YAML::Exception &exception) {
        return failure(
            Error::Kind::BadInput,
            Tr::tr("line %1: %2").arg(QString::number(exception.mark.line + 1), QString::fromStdString(exception.msg)));
    }
}

} // namespace runboard
