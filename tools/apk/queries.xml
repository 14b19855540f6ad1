<!-- From Android 11 on, an app sees no speech engine unless it says that it looks for one. -->
<queries>
    <intent>
        <action android:name="android.intent.action.TTS_SERVICE" />
    </intent>
</queries>
