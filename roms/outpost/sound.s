; Two sound effects. The APU fades and ends each by itself.

PULSE_1 = $4000
NOISE   = $400C

.macro set_channel channel, envelope, sweep, period, length
    set_register channel, envelope
    set_register channel+1, sweep
    set_register channel+2, period
    set_register channel+3, length
.endmacro

.proc start_sound
    set_register SND_CHN, %1001
    rts
.endproc

.proc play_shot
    set_channel PULSE_1, $81, $83, $60, $00
    rts
.endproc

.proc play_burst
    set_channel NOISE, $04, $00, $0C, $20
    rts
.endproc
