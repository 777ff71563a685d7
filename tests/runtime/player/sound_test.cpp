#include "runtime/player/sdl/speaker.h"
#include "runtime/player/sound/soundtrack.h"
#include "tests/runtime/player/fake_platform.h"
#include "tests/support/run.h"
#include "tests/support/suite.h"

#include <QDataStream>

namespace playbench::tests {
namespace {

using enum player::VoicePool;

/// Sixteen events of one kind, from the right of the listener.
player::Mixer::Voices voicesAfter(const Project& project, sim::EventKind kind,
                                  player::VoicePool pool) {
    Run run(project, "sentinel");
    FakeAudio audio;
    player::Soundtrack soundtrack(audio, content::noAssets());
    const std::vector<sim::Event> events = {
        {.kind = kind, .position = {300, 0}, .enemy = {pool == Positional ? 0 : -1}}};
    for (int event = 0; event < 16; ++event) {
        soundtrack.observe(run.simulation(), events, {});
    }
    return audio.mixer().voices(pool);
}

/// 1,000 samples at half of full scale, at 22,050 Hz.
std::string monoWave() {
    QByteArray bytes;
    QDataStream stream(&bytes, QIODevice::WriteOnly);
    stream.setByteOrder(QDataStream::LittleEndian);
    stream.writeRawData("RIFF", 4);
    (stream << 2036).writeRawData("WAVEfmt ", 8);
    (stream << 16 << qint16{1} << qint16{1} << 22050 << 44100 << qint16{2} << qint16{16})
        .writeRawData("data", 4);
    stream << 2000;
    for (int sample = 0; sample < 1000; ++sample) {
        stream << qint16{16384};
    }
    return bytes.toStdString();
}

class SoundTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aNoteHasItsPitchAndLength() {
        const player::Clip clip =
            player::synthesise({0.5, {{"A4 -", content::Waveform::Sine, 1, 60, 0}}});
        QCOMPARE(clip.size(), 2U * player::sampleRate);
        int rises = 0;
        for (std::size_t at = 2; at < clip.size(); at += 2) {
            rises += clip[at - 2] <= 0 && clip[at] > 0 ? 1 : 0;
        }
        PLAYBENCH_NEAR(rises, 440, 1);
    }

    void everySoundOfTheSampleIsAudibleAndDoesNotClip() {
        const auto all = contentOf(survivors());
        FakeAudio audio;
        player::Soundtrack soundtrack(audio, content::noAssets());
        for (const auto sound : all->all<content::SoundDef>()) {
            const player::Voice voice = soundtrack.voiceOf(all, sound);
            PLAYBENCH_NEAR(std::ranges::max(*voice.clip) * voice.gain, 0.52, 0.45);
        }
    }

    void eachPoolHasSixteenVoicesThatAreReusedInTurn() {
        player::Mixer mixer;
        for (int index = 0; index < 18; ++index) {
            mixer.play(Positional, {nullptr, static_cast<float>(index)});
        }
        QCOMPARE(mixer.voices(Positional).size(), 16U);
        QCOMPARE(mixer.voices(Positional)[1].gain, 17.0F);
        QCOMPARE(mixer.voices(Positional)[2].gain, 2.0F);
        QCOMPARE(mixer.voices(Global)[0].gain, 1.0F);
    }

    void hitsAndDeathsArePositionalAndPitchVaries() {
        using enum sim::EventKind;
        for (const auto& [kind, pool, variation] : {std::tuple{Hit, Positional, 0.1},
                                                    {Death, Positional, 0.1},
                                                    {Pickup, Global, 0.05},
                                                    {LevelUp, Global, 0.05},
                                                    {Purchase, Global, 0.05},
                                                    {Fire, Global, 0.05}}) {
            double widest = 0;
            for (const player::Voice& voice : voicesAfter(survivors(), kind, pool)) {
                QVERIFY(voice.clip);
                QCOMPARE(voice.pan > 0, pool == Positional);
                widest = std::max(widest, std::fabs(voice.pitch - 1.0));
            }
            PLAYBENCH_NEAR(widest, 0.85 * variation, 0.15 * variation);
        }
    }

    void firingIsSixDecibelsLower() {
        PLAYBENCH_NEAR(voicesAfter(survivors(), sim::EventKind::Fire, Global)[0].gain, 0.501,
                       0.001);
    }

    void musicFadesInWithCombat() {
        Run run(survivors(), "sentinel");
        FakeAudio audio;
        player::Soundtrack soundtrack(audio, content::noAssets());
        std::vector<float> tenthOfASecond(player::sampleRate / 5);
        const auto gainAfterMixing = [&] {
            soundtrack.updateMusic(run.simulation(), false);
            audio.mixer().mix(tenthOfASecond);
            return audio.mixer().music().gain;
        };
        QCOMPARE(gainAfterMixing(), 0.0F);
        run.play(91);
        const float first = gainAfterMixing();
        QVERIFY(first > 0 && gainAfterMixing() > first && std::ranges::max(tenthOfASecond) > 0);
    }

    void aMissingFileOrDeviceIsSilence() {
        const Project project = with(survivors(), "sounds/fire/source",
                                     R"({"kind": "file", "path": "assets/gone.ogg"})");
        QVERIFY(!voicesAfter(project, sim::EventKind::Fire, Global)[0].clip);
        qputenv("SDL_AUDIODRIVER", "no such driver");
        const player::Speaker speaker;
        QVERIFY(speaker.decode(monoWave()).empty());
    }

    void aFileIsConvertedForTheMixer() {
        qputenv("SDL_AUDIODRIVER", "dummy");
        const player::Speaker speaker;
        const player::Clip clip = speaker.decode(monoWave());
        PLAYBENCH_NEAR(static_cast<double>(clip.size()), 4 * 1000, 8);
        PLAYBENCH_NEAR(clip.at(2000), 0.5, 0.01);
        QVERIFY(speaker.decode("not a sound").empty());
    }
};

const Suite<SoundTest> soundSuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "sound_test.moc"
