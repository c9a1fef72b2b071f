#include "app/script_worker/engine.h"

#include "app/script_worker/channel.h"
#include "core/script/message_prefix.h"

#include <JavaScriptCore/JavaScript.h>
#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>

// The library exports these, but Debian installs no header for them.
extern "C" {
using JSShouldTerminateCallback = bool (*)(JSContextRef, void*);
void JSContextGroupSetExecutionTimeLimit(JSContextGroupRef, double, JSShouldTerminateCallback, void*);
JSStringRef JSContextCreateBacktrace(JSContextRef, unsigned);
void JSGlobalContextSetUnhandledRejectionCallback(JSGlobalContextRef, JSObjectRef, JSValueRef*);
}

namespace carom::worker {
namespace {

using String = std::unique_ptr<OpaqueJSString, decltype(&JSStringRelease)>;

constexpr unsigned maxStackDepth = 100;

JSGlobalContextRef globalContext = nullptr;
JSObjectRef stepFunction = nullptr;

String makeString(const std::string& text) {
    return {JSStringCreateWithUTF8CString(text.c_str()), JSStringRelease};
}

String toString(JSValueRef value) {
    return {JSValueToStringCopy(globalContext, value, nullptr), JSStringRelease};
}

std::string toUtf8(const String& string) {
    std::string text(JSStringGetMaximumUTF8CStringSize(string.get()), '\0');
    text.resize(std::max<std::size_t>(JSStringGetUTF8CString(string.get(), text.data(), text.size()), 1) - 1);
    return text;
}

std::span<std::byte> getBytes(JSValueRef typedArray) {
    if (JSValueGetTypedArrayType(globalContext, typedArray, nullptr) == kJSTypedArrayTypeNone)
        return {};
    JSObjectRef object = JSValueToObject(globalContext, typedArray, nullptr);
    auto* buffer = static_cast<std::byte*>(JSObjectGetTypedArrayBytesPtr(globalContext, object, nullptr));
    return {buffer + JSObjectGetTypedArrayByteOffset(globalContext, object, nullptr),
            JSObjectGetTypedArrayByteLength(globalContext, object, nullptr)};
}

/// Removes the global `name`, which the sketch must not see, and keeps its value from being collected.
JSObjectRef takeGlobal(const std::string& name) {
    JSObjectRef globalObject = JSContextGetGlobalObject(globalContext);
    const JSValueRef value = JSObjectGetProperty(globalContext, globalObject, makeString(name).get(), nullptr);
    JSValueProtect(globalContext, value);
    JSObjectDeleteProperty(globalContext, globalObject, makeString(name).get(), nullptr);
    return JSValueToObject(globalContext, value, nullptr);
}

JSValueRef postMessage(const JSValueRef* arguments, JSValueRef* /*exception*/) {
    writeMessage(toUtf8(toString(arguments[0])), getBytes(arguments[1]));
    return JSValueMakeUndefined(globalContext);
}

JSValueRef exchangeMessage(const JSValueRef* arguments, JSValueRef* exception) {
    sendMessage(toUtf8(toString(arguments[0])), getBytes(arguments[1]));
    const Message reply = receiveMessage();
    JSObjectRef payload =
        JSObjectMakeTypedArray(globalContext, kJSTypedArrayTypeUint8Array, reply.payload.size(), exception);
    if (!payload)
        return nullptr;
    std::ranges::copy(reply.payload, getBytes(payload).begin());
    const std::array<JSValueRef, 2> results{JSValueMakeString(globalContext, makeString(reply.header).get()), payload};
    return JSObjectMakeArray(globalContext, results.size(), results.data(), exception);
}

JSValueRef evaluateScript(const JSValueRef* arguments, JSValueRef* exception) {
    return JSEvaluateScript(globalContext, toString(arguments[0]).get(), nullptr, toString(arguments[1]).get(),
                            static_cast<int>(JSValueToNumber(globalContext, arguments[2], nullptr)), exception);
}

template <std::size_t ArgumentCount, JSValueRef (*Function)(const JSValueRef*, JSValueRef*)>
void defineFunction(JSObjectRef owner, const std::string& name) {
    const auto callback = [](JSContextRef, JSObjectRef, JSObjectRef, std::size_t count, const JSValueRef* arguments,
                             JSValueRef* exception) {
        return count == ArgumentCount ? Function(arguments, exception) : nullptr;
    };
    JSObjectSetProperty(globalContext, owner, makeString(name).get(),
                        JSObjectMakeFunctionWithCallback(globalContext, makeString(name).get(), callback), 0, nullptr);
}

bool reportTimeout(JSContextRef context, void* /*data*/) {
    const std::string stack = toUtf8({JSContextCreateBacktrace(context, maxStackDepth), JSStringRelease});
    sendMessage(R"({"type": "timeout"})", std::as_bytes(std::span(stack)));
    std::_Exit(EXIT_FAILURE);
}

} // namespace

void disableEngineThreads() {
    setenv("Malloc", "1", 1); // Selects the system's allocator.
    setenv("JSC_useJIT", "false", 1);
    setenv("JSC_useConcurrentGC", "false", 1);
    setenv("JSC_numberOfGCMarkers", "1", 1);
}

bool startEngine(const std::string& runtimeSource) {
    // The first keeps the heap small, and the second keeps every caller in a stack trace.
    setenv("JSC_forceRAMSize", "268435456", 1);
    setenv("JSC_useTailCalls", "false", 1);
    globalContext = JSGlobalContextCreate(nullptr);
    JSObjectRef native = JSObjectMake(globalContext, nullptr, nullptr);
    defineFunction<2, postMessage>(native, "postMessage");
    defineFunction<2, exchangeMessage>(native, "exchangeMessage");
    defineFunction<3, evaluateScript>(native, "evaluateScript");
    JSObjectSetProperty(globalContext, JSContextGetGlobalObject(globalContext), makeString("native").get(), native, 0,
                        nullptr);
    if (!JSEvaluateScript(globalContext, makeString(runtimeSource).get(), nullptr, nullptr, 1, nullptr))
        return false;
    stepFunction = takeGlobal("runNextStep");
    JSGlobalContextSetUnhandledRejectionCallback(globalContext, takeGlobal("handleRejection"), nullptr);
    return true;
}

void enableTimeout() {
    JSContextGroupSetExecutionTimeLimit(JSContextGetGroup(globalContext), scriptTimeoutSeconds, reportTimeout, nullptr);
}

bool runNextStep() {
    const JSValueRef result = JSObjectCallAsFunction(globalContext, stepFunction, nullptr, 0, nullptr, nullptr);
    return result && JSValueToBoolean(globalContext, result);
}

} // namespace carom::worker
