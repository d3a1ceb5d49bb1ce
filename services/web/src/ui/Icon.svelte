<script lang="ts" module>
  const PATHS = {
    person: 'M12 12a4 4 0 1 0 0-8 4 4 0 0 0 0 8zM4.500 20c1-3.500 4-5 7.500-5s6.500 1.500 7.500 5',
    sliders: 'M4 7h9m4 0h3M4 17h3m4 0h9M15 9.500v-5M9 19.500v-5',
    chat: 'M4 5h16v11h-9l-4.500 4v-4H4z',
    microphone: 'M9 6a3 3 0 0 1 6 0v5a3 3 0 0 1-6 0zM5.500 11a6.500 6.500 0 0 0 13 0M12 17.500V21',
    sound: 'M3 9.500h4L12 5v14l-5-4.500H3zM15.500 9a4 4 0 0 1 0 6M18.500 6a8 8 0 0 1 0 12',
    send: 'M4 4l17 8-17 8 3-8zM7 12h7',
    close: 'M6 6l12 12M18 6L6 18',
    leave: 'M14 4h5v16h-5M14 12H4m4-4l-4 4 4 4',
    check: 'M5 12.500l4.500 4.500L19 7.500',
    warning: 'M12 4l9 16H3zM12 10v4.500M12 17.200v.1',
    bot: 'M5 9h14v10H5zM12 9V5M9.500 13v1.500M14.500 13v1.500M2 13v2M22 13v2',
    eye: 'M2 12c5-9 15-9 20 0-5 9-15 9-20 0zM12 15a3 3 0 1 0 0-6 3 3 0 0 0 0 6z',
    bulb: 'M9.500 21h5M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8z',
    download: 'M12 4v11m-4.500-4.500L12 15l4.500-4.500M5 20h14',
    share: 'M12 15V3M8 7l4-4 4 4M8 11H5v10h14V11h-3',
    previous: 'M15 5l-7 7 7 7',
    next: 'M9 5l7 7-7 7',
    play: 'M8 5l11 7-11 7z',
    pause: 'M8 5v14M16 5v14',
    cards:
      'M10 4h9a1 1 0 0 1 1 1v13a1 1 0 0 1-1 1h-9a1 1 0 0 1-1-1V5a1 1 0 0 1 1-1zM6 6.500 2.500 7.500 6 20M14.500 9l2 2.500-2 2.500-2-2.500z',
    tea: 'M7.500 4h9c0 3-1.500 4.500-1.500 6.500s1.500 2.500 1.500 4.500-1.500 3-4.500 3-4.500-1-4.500-3S9 12.500 9 10.500 7.500 7 7.500 4zM4 19.500c4 2 12 2 16 0',
    podium: 'M9 20V6h6v14M9 11H3v9h18v-6h-6',
    cup: 'M7 4h10v6a5 5 0 0 1-10 0zM7 6H3.500c0 3.500 1.500 5 3.700 5.500M17 6h3.500c0 3.500-1.500 5-3.700 5.500M12 15v5M8 20h8',
    people:
      'M9 11a3.500 3.500 0 1 0 0-7 3.500 3.500 0 0 0 0 7zM2.500 20c.5-4 3-6 6.500-6s6 2 6.500 6M16 4.500a3.500 3.500 0 0 1 0 6.300M18 14.500c2 .8 3.200 2.700 3.500 5.500',
    befriend:
      'M9 11a3.500 3.500 0 1 0 0-7 3.500 3.500 0 0 0 0 7zM2.500 20c.5-4 3-6 6.500-6s6 2 6.500 6M19 7v6M16 10h6',
    lock: 'M5 11h14v9H5zM8 11V8a4 4 0 0 1 8 0v3',
    gift: 'M4 8h16v4H4zM6 12v8h12v-8M12 8v12M12 8C10 2 5 5 9 8M12 8c2-6 7-3 3 0',
    clock: 'M12 21a9 9 0 1 0 0-18 9 9 0 0 0 0 18zM12 7v5l3.500 2',
    shield: 'M12 3l8 3v5c0 5-3 8.500-8 10-5-1.500-8-5-8-10V6z',
    wallet: 'M4 7v11a1 1 0 0 0 1 1h15V8H5.500a1.500 1.500 0 0 1 0-3H17M16 13.500v.1',
    book: 'M12 7C10 5 7 4.500 3 5v13c4-.5 7 0 9 2 2-2 5-2.500 9-2V5c-4-.5-7 0-9 2zM12 7v13',
    up: 'M6 15l6-6 6 6',
    down: 'M6 9l6 6 6-6',
    offline:
      'M2.500 9a14 14 0 0 1 19 0M6 13a9 9 0 0 1 12 0M9.500 16.500a4 4 0 0 1 5 0M12 20v.1M4 3l16 18',
    bell: 'M4.500 17.500c1.500-2 1.500-3.500 1.500-7a6 6 0 0 1 12 0c0 3.500 0 5 1.500 7zM10 21h4',
    swap: 'M8 20V4M4 8l4-4 4 4M16 4v16m-4-4l4 4 4-4',
  };
  export type IconName = keyof typeof PATHS;
</script>

<script lang="ts">
  const { name }: { name: IconName } = $props();
</script>

<svg viewBox="0 0 24 24" aria-hidden="true"><path d={PATHS[name]} /></svg>

<style>
  svg {
    flex: none;
    width: 1.35em;
    height: 1.35em;
    fill: none;
    stroke: currentColor;
    stroke-width: 2;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
</style>
