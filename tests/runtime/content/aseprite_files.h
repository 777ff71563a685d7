#pragma once

#include <QByteArray>

#include <string>
#include <vector>

/// Writes Aseprite files as the format's specification lays them out.
namespace playbench::tests::ase {

inline std::string number(std::int64_t value, int bytes) {
    std::string text;
    for (int index = 0; index < bytes; ++index) {
        text += static_cast<char>(value >> (8 * index));
    }
    return text;
}

inline std::string numbers(int bytes, std::initializer_list<std::int64_t> values) {
    std::string text;
    for (const std::int64_t value : values) {
        text += number(value, bytes);
    }
    return text;
}

inline std::string bytes(std::initializer_list<std::int64_t> values) {
    return numbers(1, values);
}

inline std::string words(std::initializer_list<std::int64_t> values) {
    return numbers(2, values);
}

inline std::string dwords(std::initializer_list<std::int64_t> values) {
    return numbers(4, values);
}

inline std::string zeros(std::size_t count) {
    std::string text(count, '\0');
    return text;
}

inline std::string text(const std::string& name) {
    return words({std::ssize(name)}) + name;
}

inline std::string zipped(const std::string& data) {
    return qCompress(QByteArray::fromStdString(data)).mid(4).toStdString();
}

inline std::string chunk(int type, const std::string& data) {
    return dwords({std::ssize(data) + 6}) + words({type}) + data;
}

struct Layer {
    int flags = 1;
    int type = 0;
    int depth = 0;
    int mode = 0;
    int opacity = 255;
    std::string name = "Layer";
};

/// A tilemap has the tileset 0.
inline std::string layer(const Layer& one = {}) {
    return chunk(0x2004, words({one.flags, one.type, one.depth, 0, 0, one.mode}) +
                             bytes({one.opacity, 0, 0, 0}) + text(one.name) +
                             (one.type == 2 ? dwords({0}) : ""));
}

struct Cel {
    int layer = 0;
    int x = 0;
    int y = 0;
    int opacity = 255;
    int zIndex = 0;
    int width = 1;
    int height = 1;
};

inline std::string celOfType(const Cel& one, int type, const std::string& data) {
    return chunk(0x2005, words({one.layer, one.x, one.y}) + bytes({one.opacity}) +
                             words({type, one.zIndex}) + zeros(5) + data);
}

inline std::string cel(const std::string& pixels, const Cel& one = {}) {
    return celOfType(one, 2, words({one.width, one.height}) + zipped(pixels));
}

/// `colors` has four bytes for each.
inline std::string palette(int size, int first, const std::string& colors) {
    std::string data = dwords({size, first, first + std::ssize(colors) / 4 - 1}) + zeros(8);
    for (std::size_t at = 0; at < colors.size(); at += 4) {
        data += words({1}).append(colors, at, 4).append(text("named"));
    }
    return chunk(0x2019, data);
}

inline std::string note(const std::string& words) {
    return chunk(0x2020, dwords({1}) + text(words));
}

struct Header {
    int width = 1;
    int height = 1;
    int depth = 32;
    int flags = 1;
    int transparentIndex = 0;
};

struct Frame {
    std::vector<std::string> chunks;
    int milliseconds = 0;
};

/// Its default duration is 100 ms.
inline std::string file(const Header& header, const std::vector<Frame>& frames) {
    std::string body;
    for (const Frame& frame : frames) {
        std::string chunks;
        for (const std::string& one : frame.chunks) {
            chunks += one;
        }
        body += dwords({std::ssize(chunks) + 16});
        body += words({0xF1FA, std::ssize(frame.chunks), frame.milliseconds, 0});
        body += dwords({std::ssize(frame.chunks)}).append(chunks);
    }
    return dwords({std::ssize(body) + 128}) +
           words({0xA5E0, std::ssize(frames), header.width, header.height, header.depth}) +
           dwords({header.flags}) + words({100}) + zeros(8) + bytes({header.transparentIndex}) +
           zeros(99) + body;
}

inline std::string still(const Header& header, std::vector<std::string> chunks) {
    return file(header, {Frame{std::move(chunks)}});
}

} // namespace playbench::tests::ase
