#include "runtime/save/recording_file.h"

#include "runtime/base/files.h"
#include "runtime/base/hash.h"
#include "runtime/base/ticks.h"
#include "runtime/base/wording.h"
#include "runtime/bundle/archive.h"
#include "runtime/save/command_text.h"
#include "runtime/save/json_fields.h"

#include <nlohmann/json.hpp>

#include <charconv>

namespace playbench::save {

namespace {

constexpr auto headerPath = "recording.json";
constexpr auto contentPath = "content.json";
constexpr auto logPath = "log.txt";
constexpr int lastTick = 1'000'000'000;
/// A run is checked every second, so a longer gap is damage, and could take months to replay.
constexpr int mostUncheckedTicks = 10 * ticksPerSecond;

std::string screenshotPath(std::size_t note) {
    return "screenshots/" + std::to_string(note + 1) + ".png";
}

std::string checkLine(const char* verb, const replay::Checkpoint& point) {
    return std::to_string(point.tick) + " " + verb + " " + hashText(point.hash) + " " +
           point.parts + "\n";
}

void addAssets(const Json& value, const content::AssetReader& assets, bundle::Entries& entries) {
    if (value.is_structured()) {
        for (const Json& child : value) {
            addAssets(child, assets, entries);
        }
    } else if (const auto* path = value.get_ptr<const std::string*>();
               path != nullptr && path->starts_with("assets/") && !entries.contains(*path)) {
        if (auto bytes = assets(*path)) {
            entries[*path] = std::move(*bytes);
        }
    }
}

void addAssets(const std::vector<content::ResolvedRecord>& records,
               const content::AssetReader& assets, bundle::Entries& entries) {
    for (const content::ResolvedRecord& record : records) {
        if (record.value) {
            addAssets(*record.value, assets, entries);
        }
    }
}

Status readLine(std::string_view line, replay::Recording& recording) {
    WordReader words(line);
    const int tick = words.number(0, lastTick);
    const std::string_view verb = words.next();
    if (tick > (recording.checkpoints.empty() ? 0 : recording.checkpoints.back().tick) +
                   mostUncheckedTicks) {
        return Error{"Its tick is too long after the last check."};
    }
    if (verb == "check" || verb == "end") {
        replay::Checkpoint point{tick};
        const std::string_view hash = words.next();
        const bool isHash =
            std::from_chars(hash.begin(), hash.end(), point.hash, 16).ptr == hash.end();
        point.parts = words.next();
        if (!isHash || !words.isComplete() ||
            point.parts.size() != 4 * recording.partNames.size()) {
            return Error{"This is no checkpoint."};
        }
        (verb == "end" ? recording.ending.emplace() : recording.checkpoints.emplace_back()) =
            std::move(point);
    } else if (auto entry = entryOf(line)) {
        if (!recording.commands.empty() && tick < recording.commands.back().tick) {
            return Error{"Its tick is before that of the command above."};
        }
        recording.commands.push_back(std::move(*entry));
    } else {
        return entry.error();
    }
    recording.endTick = std::max(recording.endTick, tick);
    return Done{};
}

/// A last line without a line end was only partly written, and is ignored.
Status readLog(std::string_view log, replay::Recording& recording) {
    for (int number = 1; log.find('\n') != std::string_view::npos; ++number) {
        const std::string_view line = log.substr(0, log.find('\n'));
        log.remove_prefix(line.size() + 1);
        if (const Status read = readLine(line, recording); !read) {
            return Error{"line " + std::to_string(number) + ": " + read.error().message};
        }
    }
    return Done{};
}

Result<RecordingFile> unpacked(bundle::Entries entries, const Json& header) {
    // Any other key that is missing takes its default.
    for (const char* key : {"setup", "parts", "content_hash"}) {
        if (!header.contains(key)) {
            return Error{std::string(headerPath).append(": It has no '").append(key).append("'.")};
        }
    }
    RecordingFile file;
    replay::Recording& recording = file.recording;
    if (const auto failure = fillFrom(header, recording)) {
        return Error{headerPath + *failure};
    }
    auto records = recordsOf(entries[contentPath]);
    const Status logged = records ? readLog(entries[logPath], recording) : Error{};
    if (!logged) {
        return Error{records ? logPath + (", " + logged.error().message)
                             : contentPath + (": " + records.error().message)};
    }
    // The checkpoints would miss a change to content that the run never uses.
    if (textOf(header, "content_hash") != hashText(content::hashOf(*records))) {
        return Error{contentPath + std::string(": It is not the content that was recorded.")};
    }
    recording.content = std::move(*records);
    for (std::size_t note = 0; note < recording.notes.size(); ++note) {
        recording.notes[note].screenshot = std::move(entries[screenshotPath(note)]);
    }
    std::erase_if(entries, [](const auto& entry) { return !entry.first.starts_with("assets/"); });
    file.assets = std::move(entries);
    return file;
}

} // namespace

std::string logOf(const replay::Recording& recording, std::size_t command, std::size_t checkpoint) {
    std::string log;
    const auto& commands = recording.commands;
    const auto& points = recording.checkpoints;
    while (command < commands.size() || checkpoint < points.size()) {
        const bool checks =
            checkpoint < points.size() &&
            (command == commands.size() || points[checkpoint].tick <= commands[command].tick);
        log +=
            checks ? checkLine("check", points[checkpoint++]) : lineOf(commands[command++]) + "\n";
    }
    return log;
}

std::string tailHeading(const replay::Recording& recording) {
    return "after " + hashText(hashBytes(logOf(recording))) + "\n";
}

Status writeRecording(const std::filesystem::path& file, const replay::Recording& recording,
                      const content::AssetReader& assets) {
    Json header = jsonOf(recording);
    header["format"] = recordingFormat;
    header["content_hash"] = hashText(content::hashOf(recording.content));
    bundle::Entries entries = {
        {headerPath, header.dump(1, ' ', false, Json::error_handler_t::replace) + "\n"},
        {contentPath, textOfRecords(recording.content) + "\n"},
        {logPath,
         logOf(recording) + (recording.ending ? checkLine("end", *recording.ending) : "")}};
    addAssets(recording.content, assets, entries);
    for (const replay::Entry& entry : recording.commands) {
        if (const auto* edit = entry.as<sim::EditContent>()) {
            addAssets(edit->changes, assets, entries);
        }
    }
    for (std::size_t note = 0; note < recording.notes.size(); ++note) {
        if (!recording.notes[note].screenshot.empty()) {
            entries[screenshotPath(note)] = recording.notes[note].screenshot;
        }
    }
    const auto bytes = bundle::zip(entries);
    return bytes ? writeFileAtomically(file, *bytes) : bytes.error();
}

Result<RecordingFile> readRecording(const std::filesystem::path& file) {
    auto entries = bundle::unzip(file, "a recording");
    if (!entries) {
        return entries.error();
    }
    const JsonPtr header = parseJson((*entries)[headerPath]).value;
    const Json* format = header ? findChild(*header, "format") : nullptr;
    if (format == nullptr) {
        return Error{file.string() + " is not a recording, or is damaged: it has no " + headerPath +
                     " that can be read."};
    }
    if (*format != recordingFormat) {
        return Error{file.string() + " has format " + format->dump() + ", from Playbench " +
                     inQuotes(textOf(*header, "engine_version")) +
                     ". This is " PLAYBENCH_VERSION ", which reads format " +
                     std::to_string(recordingFormat) + "."};
    }
    auto read = unpacked(std::move(*entries), *header);
    if (!read) {
        return Error{file.string() + " is damaged in " + read.error().message};
    }
    const auto tail = readFile(tailOf(file));
    if (const std::string heading = tail ? tailHeading(read->recording) : "";
        tail && tail->starts_with(heading) &&
        tail->find('\n', heading.size()) != std::string::npos) {
        read->recording.ending.reset();
        // A power cut can leave anything at its end. The lines before that still hold.
        [[maybe_unused]] const Status whole =
            readLog(std::string_view(*tail).substr(heading.size()), read->recording);
    }
    return read;
}

bool isOfAnotherFormat(const std::filesystem::path& file) {
    auto entries = bundle::unzip(file);
    const JsonPtr header = entries ? parseJson((*entries)[headerPath]).value : nullptr;
    const Json* format = header ? findChild(*header, "format") : nullptr;
    return format != nullptr && format->is_number_integer() && *format != recordingFormat;
}

std::string describeDivergence(const replay::Recording& recording,
                               const replay::Divergence& divergence) {
    std::string text = "The replay diverges at tick " + std::to_string(divergence.tick) +
                       (divergence.parts.empty() ? "" : ", in " + listOf(divergence.parts, "and")) +
                       ".";
    if (recording.simulationVersion != sim::version ||
        recording.engineVersion != PLAYBENCH_VERSION) {
        text += " It was recorded by Playbench " + recording.engineVersion + " (simulation " +
                std::to_string(recording.simulationVersion) +
                "), and this is " PLAYBENCH_VERSION " (simulation " + std::to_string(sim::version) +
                ").";
    }
    return text;
}

} // namespace playbench::save
