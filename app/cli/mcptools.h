#pragma once

#include "models/monitor/tokens.h"
#include "models/sync/projectsync.h"
#include <deque>
#include <nlohmann/json.hpp>

namespace runboard {

/// What an assistant can ask. Each tool is a command that only reads.
class McpTools
{
public:
    struct Reply
    {
        QString text;
        bool isError = false;
    };

    static constexpr qsizetype mostBytes = 8000;

    McpTools(const SyncEnvironment &environment, Tokens &tokens)
        : m_environment(environment)
        , m_tokens(tokens)
    {
    }

    static nlohmann::json list();
    /// Absent if there is no such tool.
    std::optional<Reply> call(const QString &name, const nlohmann::json &arguments, const std::stop_token &stop);

private:
    const SyncEnvironment &m_environment;
    Tokens &m_tokens;
    std::deque<Time> m_lastMinute;
};

} // namespace runboard
