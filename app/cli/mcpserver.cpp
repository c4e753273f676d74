#include "app/cli/mcpserver.h"

#include "app/cli/console.h"
#include "app/cli/mcptools.h"
#include <condition_variable>
#include <iostream>
#include <thread>
#include <utility>

namespace runboard {

namespace {

using RpcMessage = nlohmann::json;

constexpr size_t longestMessage = size_t(1) << 20;
constexpr int deepestMessage = 64;
constexpr auto versionKey = "io.modelcontextprotocol/protocolVersion";
constexpr auto capabilitiesKey = "io.modelcontextprotocol/clientCapabilities";
constexpr auto currentVersion = "2026-07-28";
/// Those that open with `initialize`, the latest first.
constexpr std::array handshakeVersions{"2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"};

enum class RpcError : qint16 {
    Parse = -32700,
    InvalidRequest = -32600,
    NoSuchMethod = -32601,
    InvalidParameters = -32602,
    UnsupportedVersion = -32022
};

/// Null where there is none.
RpcMessage memberOf(const RpcMessage &object, const char *key)
{
    return object.is_object() ? object.value(key, RpcMessage()) : RpcMessage();
}

RpcMessage errorBody(RpcError code, const char *text)
{
    return {{"error", {{"code", int(code)}, {"message", text}}}};
}

RpcMessage serverInfo()
{
    return {{"name", "runboard"}, {"version", RUNBOARD_VERSION}};
}

/// Reads on a thread of its own, so that a call can be cancelled while it waits for the network.
class Inbox
{
public:
    struct Entry
    {
        RpcMessage message;
        std::stop_source stop;
    };

    /// Absent once the input has ended.
    std::optional<Entry> next()
    {
        std::unique_lock lock(m_mutex);
        if (std::exchange(m_isFirstInUse, true))
            m_entries.pop_front();
        m_arrived.wait(lock, [this] { return m_hasEnded || !m_entries.empty(); });
        return m_entries.empty() ? std::nullopt : std::optional(m_entries.front());
    }

private:
    void read()
    {
        for (std::string line; std::getline(std::cin, line);) {
            if (line.find_first_not_of(" \t\r") == std::string::npos)
                continue;
            bool isTooDeep = false;
            const auto noteDepth = [&](int depth, RpcMessage::parse_event_t, RpcMessage &) {
                return !(isTooDeep = isTooDeep || depth > deepestMessage);
            };
            const RpcMessage message =
                RpcMessage::parse(line.size() > longestMessage ? std::string() : line, noteDepth, false);
            add(isTooDeep ? RpcMessage(RpcMessage::value_t::discarded) : message);
        }
        const std::scoped_lock lock(m_mutex);
        m_hasEnded = true;
        m_arrived.notify_one();
    }

    void add(const RpcMessage &message)
    {
        const std::scoped_lock lock(m_mutex);
        if (memberOf(message, "method") == "notifications/cancelled") {
            for (Entry &entry : m_entries) {
                if (memberOf(entry.message, "id") == memberOf(memberOf(message, "params"), "requestId"))
                    entry.stop.request_stop();
            }
        }
        m_entries.emplace_back().message = message;
        m_arrived.notify_one();
    }

    std::mutex m_mutex;
    std::condition_variable m_arrived;
    std::deque<Entry> m_entries;
    bool m_isFirstInUse = false;
    bool m_hasEnded = false;
    std::jthread m_reader{[this] { read(); }};
};

RpcMessage callTool(McpTools &tools, const RpcMessage &parameters, const std::stop_token &stop)
{
    const RpcMessage name = memberOf(parameters, "name");
    const RpcMessage arguments = memberOf(parameters, "arguments");
    if (!name.is_string() || !(arguments.is_object() || arguments.is_null()))
        return errorBody(RpcError::InvalidParameters, "A call needs a name, and an object of arguments.");
    const std::optional<McpTools::Reply> reply = tools.call(QString::fromStdString(name), arguments, stop);
    if (!reply)
        return errorBody(RpcError::InvalidParameters, "There is no such tool.");
    return {{"result",
             {{"content", RpcMessage::array({{{"type", "text"}, {"text", reply->text.toStdString()}}})},
              {"isError", reply->isError}}}};
}

/// Its "result" or its "error". No connection is tied to one era, as clients mix them.
RpcMessage bodyFor(McpTools &tools, const RpcMessage &method, const RpcMessage &parameters, const std::stop_token &stop)
{
    const RpcMessage capabilities{{"tools", RpcMessage::object()}};
    if (method == "initialize") {
        const auto *wanted = std::ranges::find_if(
            handshakeVersions, [&](const char *each) { return memberOf(parameters, "protocolVersion") == each; });
        return {{"result",
                 {{"protocolVersion", wanted == handshakeVersions.end() ? handshakeVersions.front() : *wanted},
                  {"capabilities", capabilities},
                  {"serverInfo", serverInfo()}}}};
    }

    const RpcMessage meta = memberOf(parameters, "_meta");
    const RpcMessage version = memberOf(meta, versionKey);
    if (!version.is_null() && version != currentVersion) {
        RpcMessage body = errorBody(RpcError::UnsupportedVersion, "That version of the protocol is not supported.");
        body["error"]["data"] = {{"supported", RpcMessage::array({currentVersion})}, {"requested", version}};
        return body;
    }
    if ((method == "server/discover" || !version.is_null())
        && (version.is_null() || memberOf(meta, capabilitiesKey).is_null()))
        return errorBody(RpcError::InvalidParameters, "The request must state its version and its capabilities.");

    RpcMessage body = errorBody(RpcError::NoSuchMethod, "There is no such method.");
    if (method == "server/discover")
        body = {
            {"result", {{"supportedVersions", RpcMessage::array({currentVersion})}, {"capabilities", capabilities}}}};
    else if (method == "tools/list")
        body = {{"result", {{"tools", McpTools::list()}}}};
    else if (method == "tools/call")
        body = callTool(tools, parameters, stop);
    else if (method == "ping")
        body = {{"result", RpcMessage::object()}};

    if (!version.is_null() && body.contains("result")) {
        body["result"].update(
            {{"resultType", "complete"}, {"_meta", {{"io.modelcontextprotocol/serverInfo", serverInfo()}}}});
        if (method != "tools/call")
            body["result"].update({{"ttlMs", 3'600'000}, {"cacheScope", "private"}});
    }
    return body;
}

/// Null for a notification.
RpcMessage replyTo(McpTools &tools, const RpcMessage &request, const std::stop_token &stop)
{
    const RpcMessage method = memberOf(request, "method");
    if (method.is_string() && !request.contains("id"))
        return {};
    RpcMessage reply = errorBody(request.is_discarded() ? RpcError::Parse : RpcError::InvalidRequest,
                                 "That is no JSON-RPC request of at most 1 MB and 64 levels.");
    if (method.is_string())
        reply = bodyFor(tools, method, memberOf(request, "params"), stop);
    reply.update({{"jsonrpc", "2.0"}, {"id", memberOf(request, "id")}});
    return reply;
}

RpcMessage replyToBatch(McpTools &tools, const RpcMessage &batch, const std::stop_token &stop)
{
    RpcMessage replies;
    for (const RpcMessage &request : batch) {
        if (const RpcMessage reply = replyTo(tools, request, stop); !reply.is_null())
            replies.push_back(reply);
    }
    return replies;
}

} // namespace

ExitStatus runMcpServer(const SyncEnvironment &environment, Tokens &tokens)
{
    McpTools tools(environment, tokens);
    Inbox inbox;
    while (const std::optional<Inbox::Entry> entry = inbox.next()) {
        const std::stop_token stop = entry->stop.get_token();
        const bool isBatch = entry->message.is_array() && !entry->message.empty();
        const RpcMessage reply = (isBatch ? replyToBatch : replyTo)(tools, entry->message, stop);
        if (!reply.is_null() && !stop.stop_requested())
            std::ignore = console::write(
                QByteArray::fromStdString(reply.dump(-1, ' ', false, RpcMessage::error_handler_t::replace)) + '\n');
    }
    return ExitStatus::Done;
}

} // namespace runboard
